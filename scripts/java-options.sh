# shellcheck shell=bash
# The JVM's options, for the launcher and for the run that trains the ahead-of-time cache.

java_options=(
  --add-modules=jdk.incubator.vector
  --enable-native-access=ALL-UNNAMED
  --sun-misc-unsafe-memory-access=allow
  -XX:MaxRAMPercentage=60
  # Standard output is for results. A cache that does not fit this JVM is only ignored.
  -Xlog:disable
  "-Xlog:all=warning,aot*=off,cds*=off:stderr"
  "-Dopflow.home=${root:?}"
)
[[ ${OPFLOW_JAVA_OPTS:-} == *-XX:+Use*GC* ]] || java_options+=(-XX:+UseParallelGC)
