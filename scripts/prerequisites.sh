# shellcheck shell=bash
# Finds the programs that a build needs, or says how to install them.

# Stops, naming the program and the command that installs it here.
missing() {
  local program=$1 debian=$2 fedora=$3 homebrew=$4 remedy
  if command -v apt-get >/dev/null; then
    remedy=$debian
  elif command -v dnf >/dev/null; then
    remedy="sudo dnf install $fedora"
  else
    remedy="brew install $homebrew"
  fi
  printf 'Opflow needs %s, and found none. Install it with:\n  %s\n' "$program" "$remedy" >&2
  exit 2
}

# Debian's and Ubuntu's older releases lack recent versions, which conda-forge has.
apt_or_conda() {
  local package=$1 major=$2 conda=$3 offered
  offered=$(apt-cache policy "$package" 2>/dev/null | sed -n 's/ *Candidate: \([0-9]*\).*/\1/p')
  if ((${offered:-0} >= major)); then
    echo "sudo apt-get install ${4:-$package}"
  else
    echo "conda install -c conda-forge $conda"
  fi
}

# Sets JAVA_HOME to a JDK 25, even where the default java is older.
find_jdk() {
  local home on_path
  on_path=$(readlink -f "$(command -v javac)" 2>/dev/null) || on_path=
  for home in "${JAVA_HOME:-}" "${on_path%/bin/javac}" /usr/lib/jvm/* /usr/java/* /opt/java/* \
    /Library/Java/JavaVirtualMachines/*/Contents/Home \
    {/opt/homebrew,/usr/local}/opt/openjdk*/libexec/openjdk.jdk/Contents/Home \
    "${HOME:-}"/.sdkman/candidates/java/* "${HOME:-}"/.jdks/*; do
    if [[ -x $home/bin/javac ]] && grep -qs '^JAVA_VERSION="25[."]' "$home/release"; then
      export JAVA_HOME=$home
      return
    fi
  done
  missing "a JDK 25" "$(apt_or_conda openjdk-25-jdk-headless 25 openjdk=25)" \
    java-25-openjdk-devel openjdk@25
}

need_maven() {
  command -v mvn >/dev/null || missing Maven "sudo apt-get install maven" maven maven
}

need_node() {
  local major minor
  IFS=v. read -r _ major minor _ <<<"$(node --version 2>/dev/null)"
  if ((major < 20 || (major == 20 && minor < 19))) || ! command -v npm >/dev/null; then
    missing "Node.js 20.19 or newer, with npm" "$(apt_or_conda nodejs 20 nodejs 'nodejs npm')" \
      "nodejs npm" node
  fi
}

# Keeps a second build of the checkout waiting until this one has ended.
lock_build() {
  mkdir -p "${root:?}/.build"
  if command -v flock >/dev/null; then
    exec 9>"$root/.build/lock"
    flock 9
  fi
}

# Maven would keep a resource whose source was removed.
forget_resources() {
  find {operators,server}/*/target/classes -type f ! -name '*.class' -delete 2>/dev/null || true
}
