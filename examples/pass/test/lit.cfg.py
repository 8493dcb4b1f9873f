config.name = "show-discards"
config.substitutions += [("%plugin", lit_config.params.get("plugin", ""))]
lit_config.load_config(config, lit_config.params["shaderopt"])
