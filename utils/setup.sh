# Installs what is missing and builds. Sourced by utils/run and utils/test.
#
# Nothing here reads standard input or writes standard output, which belong to
# the program that runs afterwards.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$root/build
llvm_bin=/usr/lib/llvm-22/bin

# conda-forge's packages. PoCL and the linters each have a prefix of their own:
# one needs an older LLVM than Mesa does, and the other brings a Python.
prefix=${SHADEROPT_CONDA_PREFIX:-$build/deps/khronos}
opencl_prefix=${SHADEROPT_OPENCL_PREFIX:-$build/deps/opencl}
validation_prefix=${SHADEROPT_VALIDATION_PREFIX:-$build/deps/validation}
lint_prefix=${SHADEROPT_LINT_PREFIX:-$build/deps/lint}

conda=$(command -v micromamba || command -v mamba || command -v conda || true)

note() { echo "${0##*/}: $*" >&2; }
fail() { note "error: $*"; exit 2; }

# apt_install <package>...
apt_install() {
  local package missing=() sudo=()
  if ! command -v dpkg-query >/dev/null; then
    note "not a Debian system; assuming that you have the likes of: $*"
    return
  fi
  for package; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  if ((EUID != 0)); then
    command -v sudo >/dev/null || fail "as root, run: apt-get install ${missing[*]}"
    sudo=(sudo)
  fi
  note "installing ${missing[*]}"
  local apt=("${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=300)
  # One unreachable source fails the update, but need not fail the install.
  "${apt[@]}" update </dev/null >&2 || true
  "${apt[@]}" install -y --no-install-recommends "${missing[@]}" </dev/null >&2 ||
    fail "apt-get could not install ${missing[*]}"
}

# conda_install <prefix> <package>[<version constraint>]...
#
# Fails if a package is still missing afterwards.
conda_install() {
  local into=$1 spec missing=() verb=create
  shift
  for spec; do
    compgen -G "$into/conda-meta/${spec%%[=<>]*}-[0-9]*.json" >/dev/null || missing+=("$spec")
  done
  ((${#missing[@]})) || return 0
  [[ $conda ]] || return 1
  [[ -d $into/conda-meta ]] && verb=install
  note "installing ${missing[*]} from conda-forge into $into"
  mkdir -p "$(dirname "$into")"
  "$conda" $verb -y -q -p "$into" --override-channels -c conda-forge "${missing[@]}" </dev/null >&2
}

# Brings llvm-spirv, which --target=opencl runs, and a driver for its output.
install_opencl() {
  conda_install "$opencl_prefix" pocl-cpu=7.1 || return
  export PATH=$PATH:$opencl_prefix/bin OCL_ICD_VENDORS=$opencl_prefix/etc/OpenCL/vendors
}

install_build_packages() {
  apt_install ccache clang-22 cmake libzstd-dev lld-22 llvm-22-dev llvm-22-tools ninja-build python3 zlib1g-dev
  if conda_install "$prefix" spirv-headers; then
    spirv_headers=$prefix
  else
    apt_install spirv-headers
    spirv_headers=/usr
  fi
}

# configure [<cmake argument>...]
#
# Runs CMake unless it has already run with these arguments.
configure() {
  local argument arguments=("-DSPIRV-Headers_DIR=$spirv_headers/share/cmake/SPIRV-Headers" "$@")
  if [[ -f $build/build.ninja || -f $build/Makefile ]]; then
    local stale=
    for argument in "${arguments[@]}"; do
      argument=${argument#-D}
      sed -n "s/^${argument%%=*}:[A-Z]*=//p" "$build/CMakeCache.txt" | grep -qxF "${argument#*=}" || stale=1
    done
    [[ $stale ]] || return 0
  else
    # A build folder that the user has configured keeps its own tools.
    arguments+=(-G Ninja -DCMAKE_BUILD_TYPE=Release -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
      -DCMAKE_C_COMPILER=clang-22 -DCMAKE_CXX_COMPILER=clang++-22 -DCMAKE_CXX_COMPILER_LAUNCHER=ccache
      "-DCMAKE_CXX_FLAGS=-Xclang -fno-pch-timestamp" -DCMAKE_{EXE,MODULE,SHARED}_LINKER_FLAGS=-fuse-ld=lld)
  fi
  if [[ $spirv_headers == /usr ]]; then
    note "using the system's SPIRV-Headers; micromamba, mamba or conda would fetch newer ones"
  fi
  cmake -S "$root" -B "$build" --log-level=NOTICE "${arguments[@]}" </dev/null >&2 || fail "CMake failed"
}

# compile [<target>...]
compile() {
  cmake --build "$build" ${1:+--target "$@"} </dev/null | sed -u '/^ninja: no work to do/d; /Re-checking globbed/d' >&2
  ((PIPESTATUS[0] == 0)) || fail "the build failed"
}

# Runs that start together take turns to set up.
lock() { mkdir -p "$build" && exec 9>"$build/setup.lock" && flock 9; }
unlock() { exec 9>&-; }

export CCACHE_DIR=${CCACHE_DIR:-$build/ccache} CCACHE_SLOPPINESS=pch_defines,time_macros CCACHE_DEPEND=1
export PYTHONDONTWRITEBYTECODE=1
