"""Measures what SPIR-V costs on a GPU."""
