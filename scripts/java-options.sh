# shellcheck shell=bash
# The JVM's options and locale, for the launchers and for the runs that make the class archive.

java_options=("@${BASH_SOURCE[0]%/*}/java.options" "-Dopflow.home=${root:?}")
[[ -t 2 && ${TERM:-dumb} != dumb ]] && java_options+=(-Dopflow.terminal=true)
[[ ${OPFLOW_JAVA_OPTS:-} == *-XX:+Use*GC* ]] || java_options+=(-XX:+UseParallelGC)
if [[ ${1:-} == predict && ${OPFLOW_JAVA_OPTS:-} != *-Xm* ]]; then
  java_options+=("@${BASH_SOURCE[0]%/*}/predict.options")
fi

# A large table's first touch of fresh memory costs several times less in huge pages.
huge_pages=/sys/kernel/mm/transparent_hugepage/enabled
if [[ -r $huge_pages && $(<$huge_pages) == *"[madvise]"* ]]; then
  java_options+=(-XX:+UseTransparentHugePages)
fi

# Under cron's plain locale, Java could not name a file with a letter outside ASCII.
case ${LC_ALL:-${LC_CTYPE:-${LANG:-C}}} in
  C | POSIX) export LC_ALL=C.UTF-8 ;;
esac
