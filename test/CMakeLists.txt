add_subdirectory(tools)
add_subdirectory(unit)
if(CUDA_LAUNCH_SANITIZE)
  add_subdirectory(fuzz)
endif()

set(CUDA_LAUNCH_TOOLKIT "/usr/local/cuda" CACHE PATH
  "The CUDA Toolkit whose headers the tests parse against")
configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
