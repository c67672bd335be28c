# CPack's settings for the .deb, which uses the system's LLVM.

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The cuda-launch-tidy developers" CACHE STRING
  "The maintainer of the Debian package")
set(CPACK_PACKAGE_DESCRIPTION
  "A linter for CUDA kernel launches: a command, a clangd, a clang-tidy and its module.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Beyond the libraries, a parse needs Clang's headers and the C++ library's.
# dpkg-shlibdeps drops libLLVM at random, since the link to it on our run path
# belongs to a -dev package.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
  "libllvm${LLVM_VERSION_MAJOR}, libclang-common-${LLVM_VERSION_MAJOR}-dev, g++ | libstdc++-dev")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS git)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS clang-tidy-${LLVM_VERSION_MAJOR})
