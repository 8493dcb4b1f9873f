# The driver and its clients come last: they link whatever else is built.
set(clients Driver CAPI Plugin Vkd3d)
shaderopt_add_subdirectories(EXCEPT ${clients})
foreach(client IN LISTS clients)
  shaderopt_add_subdirectories(ONLY ${client})
endforeach()
