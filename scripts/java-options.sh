# shellcheck shell=bash
# The JVM's options and locale, for the launcher and for the runs that make the class archive.

java_options=(
  --add-modules=jdk.incubator.vector
  --enable-native-access=ALL-UNNAMED
  --sun-misc-unsafe-memory-access=allow
  -XX:MaxRAMPercentage=60
  # Vector code is hundreds of times slower until it is fully compiled, so it goes first.
  -XX:CompileCommand=quiet
  "-XX:CompileCommand=CompileThresholdScaling,dev.opflow.neural.kernel.*::*,0.05"
  # Standard output is for results. An archive that does not fit this JVM is only ignored.
  -Xlog:disable
  "-Xlog:all=warning,aot*=off,cds*=off:stderr"
  "-Dopflow.home=${root:?}"
)
[[ ${OPFLOW_JAVA_OPTS:-} == *-XX:+Use*GC* ]] || java_options+=(-XX:+UseParallelGC)

# A large table's first touch of fresh memory costs several times less in huge pages.
huge_pages=/sys/kernel/mm/transparent_hugepage/enabled
if [[ -r $huge_pages && $(<$huge_pages) == *"[madvise]"* ]]; then
  java_options+=(-XX:+UseTransparentHugePages)
fi

# Under cron's plain locale, Java could not name a file with a letter outside ASCII.
case ${LC_ALL:-${LC_CTYPE:-${LANG:-C}}} in
  C | POSIX) export LC_ALL=C.UTF-8 ;;
esac
