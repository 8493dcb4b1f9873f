"""Times shader-opt beside the translators that Debian packages."""
