# Container and D3D hold what the Direct3D front ends share.
shaderopt_add_subdirectories(ONLY Container D3D ${SHADEROPT_FRONTENDS})
list(REMOVE_ITEM SHADEROPT_ADDED Container D3D)
set_property(GLOBAL PROPERTY SHADEROPT_BUILT_FRONTENDS ${SHADEROPT_ADDED})
