add_subdirectory(Support)
