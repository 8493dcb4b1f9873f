"""Sets up runs under Khronos's validation layer, on a device that has only what the reflections ask for."""

import os
import subprocess
from collections.abc import Iterable
from pathlib import Path
from xml.etree import ElementTree

from .failure import Cause, Failure, SetupError
from .reflection import Reflection
from .schema import Json

# What the executor itself uses. No reflection lists these.
_OWN_FEATURES = ("dynamicRendering", "independentBlend", "samplerMirrorClampToEdge")
_CORE_STRUCTURES = tuple(f"VkPhysicalDevice{name}Features" for name in ("", "Vulkan11", "Vulkan12", "Vulkan13"))


class Validation:
    def __init__(self, prefix: Path) -> None:
        """`prefix` has the layer, `vulkaninfo` and Vulkan's registry."""
        self._prefix = prefix
        registry = prefix / "share/vulkan/registry/vk.xml"
        if not registry.is_file():
            raise SetupError(f"--validate needs {registry}; set $CONFORMANCE_VALIDATION as utils/test does")
        self._features = _read_features(ElementTree.parse(registry).getroot())
        self.environment = {
            "VK_LAYER_PATH": str(prefix / "share/vulkan/explicit_layer.d"),
            "LD_LIBRARY_PATH": str(prefix / "lib"),
            "VK_KHRONOS_VALIDATION_CHECK_SHADERS_CACHING": "false",
        }

    def write_profile(self, file: Path) -> None:
        """Describes the first device, for the translator's --device."""
        command = [str(self._prefix / "bin/vulkaninfo"), "--json", "-o", str(file)]
        process = subprocess.run(command, env=os.environ | self.environment, capture_output=True, check=False)
        if process.returncode != 0:
            raise SetupError(f"vulkaninfo fails: {process.stderr.decode(errors='replace')}")

    def describe_device(self, reflections: Iterable[Reflection], own: set[str]) -> Json:
        """In the shape of `Device` in executor/Job.h. `own` has further features that the job itself uses."""
        features = {*_OWN_FEATURES, *own}
        extensions = {"VK_EXT_robustness2"} if "nullDescriptor" in own else set()
        for reflection in reflections:
            features.update(reflection.vulkan_features)
            extensions.update(reflection.extensions)
        if unknown := features - self._features.keys():
            raise Failure(Cause.BAD_REFLECTION, f"Vulkan has no feature called {', '.join(sorted(unknown))}")
        return {"features": [self._features[name] for name in sorted(features)], "extensions": sorted(extensions)}


def _read_features(registry: ElementTree.Element) -> dict[str, Json]:
    """Where several structures have a member of one name, the core's counts, and else an EXT or KHR one."""
    numbers = _read_structure_types(registry)
    structures = {
        each.attrib["name"]: each.findall("member")
        for each in registry.iterfind("types/type[@category='struct']")
        if "VkPhysicalDeviceFeatures2" in each.get("structextends", "") or each.get("name") in _CORE_STRUCTURES
    }
    features: dict[str, Json] = {}
    for name in sorted(structures, key=lambda name: (name not in _CORE_STRUCTURES, not name.endswith(("EXT", "KHR")))):
        members = structures[name]
        number = numbers.get(members[0].get("values", "VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2"))
        flags = [each.findtext("name", "") for each in members if each.findtext("type") == "VkBool32"]
        for index, flag in enumerate(flags):
            features.setdefault(flag, {"name": flag, "structure": number, "index": index})
    return features


def _read_structure_types(registry: ElementTree.Element) -> dict[str, int]:
    """The registry gives most values as an offset into the block of numbers that an extension has."""
    numbers = {
        each.attrib["name"]: int(each.attrib["value"])
        for each in registry.iterfind(".//enum[@extends='VkStructureType'][@value]")
    }
    for owner in [*registry.iterfind("feature"), *registry.iterfind("extensions/extension")]:
        for each in owner.iterfind("require/enum[@extends='VkStructureType'][@offset]"):
            block = int(each.get("extnumber") or owner.attrib["number"])
            numbers[each.attrib["name"]] = 1_000_000_000 + (block - 1) * 1000 + int(each.attrib["offset"])
    return numbers
