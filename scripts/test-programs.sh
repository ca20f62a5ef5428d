# shellcheck shell=bash
# Finds the programs that only ./verify needs, and installs them where it can.

# Installs a Debian package without a question, or else says how to get the program.
install_package() {
  local program=$1 debian=$2 fedora=$3 homebrew=$4 as_root=(env DEBIAN_FRONTEND=noninteractive)
  ((EUID == 0)) || as_root=(sudo --non-interactive "${as_root[@]}")
  if command -v apt-get >/dev/null; then
    echo "Installing $program."
    "${as_root[@]}" apt-get -qq update || true # The lists at hand may do.
    "${as_root[@]}" apt-get -qq install --no-install-recommends "$debian" >/dev/null && return
  fi
  missing "$program" "sudo apt-get install $debian" "$fedora" "$homebrew"
}

need_shellcheck() {
  command -v shellcheck >/dev/null || install_package ShellCheck shellcheck ShellCheck shellcheck
}

need_curl() {
  command -v curl >/dev/null || install_package curl curl curl curl
}

# The database tests start a server of their own from these programs.
need_postgresql() {
  command -v initdb >/dev/null || compgen -G '/usr/lib/postgresql/*/bin/initdb' >/dev/null ||
    install_package PostgreSQL postgresql postgresql-server postgresql
}

# Sets CHROMIUM to the browser that the editor's tests drive.
need_chromium() {
  local name
  for name in "${CHROMIUM:-}" chromium chromium-browser google-chrome \
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"; do
    CHROMIUM=$(command -v "$name") && export CHROMIUM && return
  done
  install_package Chromium chromium chromium "--cask google-chrome"
  CHROMIUM=$(command -v chromium) && export CHROMIUM
}

# Sets linters to a folder with Ruff and mypy alone, so that no other package changes the findings.
need_python_linters() {
  local folder=${root:?}/.build/linters
  if [[ ! -x $folder/bin/mypy ]]; then
    echo "Installing Ruff and mypy."
    if command -v micromamba >/dev/null; then
      micromamba create --yes --quiet --prefix "$folder" --channel conda-forge ruff mypy
    else
      python3 -m venv "$folder" && "$folder/bin/pip" install --quiet ruff mypy
    fi
  fi
  export linters=$folder/bin
}

# Sets scientific_python to a Python with all that exported scripts import.
need_scikit_learn() {
  local folder=${root:?}/.build/scientific
  local packages=("pandas>=3" "scikit-learn>=1.9" pyarrow openpyxl xlsxwriter)
  if [[ ! -e $folder/complete ]]; then
    echo "Installing pandas, scikit-learn and DuckDB."
    if command -v micromamba >/dev/null; then
      micromamba create --yes --quiet --prefix "$folder" --channel conda-forge \
        python=3.12 python-duckdb "${packages[@]}"
    else
      python3 -m venv "$folder"
      "$folder/bin/pip" install --quiet duckdb "${packages[@]}"
    fi
    touch "$folder/complete"
  fi
  export scientific_python=$folder/bin/python
}
