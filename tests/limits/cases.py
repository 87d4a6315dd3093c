"""The routes past each limit. A case writes its files in the present folder, and returns the command's arguments."""

import json
import struct
import sys
from dataclasses import dataclass
from typing import Callable

from files import (TRIANGLE, UINT, accessor, binary_fbx, binary_fbx_scene, fbx_array, glb, gltf_triangle, ply_header,
                   repeated, text_fbx_scene, torus_glb, torus_obj, varint, write)

TRIANGLES = 20_000_001
FRAGMENTS = 1_000_001
GIB = 1 << 30
DEPTH = 1025
OBJ_VERTICES = b"v 0 0 0\nv 1 0 0\nv 0 1 0\n"


@dataclass
class Case:
    name: str
    prepare: Callable[[], list]
    message: str = ""
    status: int = 1
    outputs: tuple = ()


def shatter(model, *options):
    return ["shatter", model, *options, "-o", "out.glb"]


def play(**keys):
    script = json.dumps({"model": "builtin:wall", "events": [], **keys})
    return ["play", write("script.json", script.encode()), "-o", "out.glb"]


def refused_models(limit, message, writers):
    return [Case(f"{limit}: {route}", lambda make=make: shatter(make()), message) for route, make in writers.items()]


def gltf_with(**keys):
    return {**gltf_triangle(), **keys}


def gltf_counts(corners, mode=4, nodes=1):
    """The file really holds that many positions."""
    return glb(gltf_with(nodes=[{"mesh": 0}] * nodes,
                         meshes=[{"primitives": [{"attributes": {"POSITION": 0}, "mode": mode}]}],
                         accessors=[accessor(corners, bufferView=0)],
                         bufferViews=[{"buffer": 0, "byteLength": 12 * corners}]), b"", zeros=12 * corners)


def gltf_instances(count):
    node = {"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 1}}}}
    return glb(gltf_with(nodes=[node], accessors=[accessor(3, bufferView=0), accessor(count)]))


def draco(method, counts, nodes=1):
    """The start of a stream of version 2.2, under accessors that tell of one triangle."""
    stream = b"DRACO\2\2\1" + bytes([method, 0, 0]) + counts
    extension = {"KHR_draco_mesh_compression": {"bufferView": 0, "attributes": {"POSITION": 0}}}
    primitive = {"attributes": {"POSITION": 0}, "indices": 1, "extensions": extension}
    return glb(gltf_with(nodes=[{"mesh": 0}] * nodes, meshes=[{"primitives": [primitive]}],
                         accessors=[accessor(3), accessor(3, "SCALAR", UINT)],
                         bufferViews=[{"buffer": 0, "byteLength": len(stream)}]), stream)


def binary_stl(count):
    return write("model.stl", bytes(80) + struct.pack("<I", count), zeros=50 * count)


def text_stl():
    facet = b"facet normal 0 0 0\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\nendfacet\n"
    return write("model.stl", b"solid\n", repeated(facet, TRIANGLES), b"endsolid\n")


def fbx_triangles(count):
    return fbx_array(b"i", 3 * count, repeated(struct.pack("<3i", 0, 1, -3), count))


def fbx_quads(count):
    return fbx_array(b"i", 4 * count, repeated(struct.pack("<4i", 0, 1, 2, -1), count))


def fbx_doubling_links(levels):
    """Each node hangs from both of the level above, so each level has twice the instances."""
    links = [(2, 0), (3, 0)]
    for node in range(4, 2 + 2 * levels):
        links += [(node, node // 2 * 2 - 2), (node, node // 2 * 2 - 1)]
    return links


TRIANGLE_CASES = refused_models("triangles", "20 million", {
    "glTF list": lambda: gltf_counts(3 * TRIANGLES),
    "glTF strip": lambda: gltf_counts(TRIANGLES + 2, mode=5),
    "glTF nodes": lambda: gltf_counts(30_000, nodes=2001),
    "glTF GPU instances": lambda: gltf_instances(TRIANGLES),
    "Draco sequential": lambda: draco(0, varint(TRIANGLES) + varint(3)),
    "Draco edgebreaker": lambda: draco(1, b"\0" + varint(TRIANGLES // 2) + varint(TRIANGLES)),
    "Draco nodes": lambda: draco(0, varint(TRIANGLES // 2 + 1) + varint(3), nodes=2),
    "Draco vertices": lambda: draco(0, varint(1) + varint(4_000_000_000)),
    "binary STL": lambda: binary_stl(TRIANGLES),
    "binary STL of 2 GB": lambda: binary_stl(42_000_000),
    "text STL of 1.3 GB": text_stl,
    "OBJ faces": lambda: write("model.obj", OBJ_VERTICES, repeated(b"f 1 2 3\n", TRIANGLES)),
    "OBJ polygon": lambda: write("model.obj", OBJ_VERTICES, b"f 1 2", repeated(b" 3", TRIANGLES), b"\n"),
    "binary PLY": lambda: write("model.ply", ply_header("binary_little_endian", 3, TRIANGLES), TRIANGLE,
                                repeated(b"\3\0\1\2", TRIANGLES)),
    "binary PLY quads": lambda: write("model.ply", ply_header("binary_little_endian", 3, TRIANGLES // 2 + 1), TRIANGLE,
                                      repeated(b"\4\0\1\2\0", TRIANGLES // 2 + 1)),
    "text PLY": lambda: write("model.ply", ply_header("ascii", 3, TRIANGLES), b"0 0 0\n1 0 0\n0 1 0\n",
                              repeated(b"3 0 1 2\n", TRIANGLES)),
    "text PLY quads": lambda: write("model.ply", ply_header("ascii", 3, TRIANGLES // 2 + 1), b"0 0 0\n1 0 0\n0 1 0\n",
                                    repeated(b"4 0 1 2 0\n", TRIANGLES // 2 + 1)),
    "binary FBX": lambda: binary_fbx_scene(fbx_triangles(TRIANGLES)),
    "binary FBX quads": lambda: binary_fbx_scene(fbx_quads(TRIANGLES // 2 + 1)),
    "binary FBX nodes": lambda: binary_fbx_scene(fbx_triangles(1_000_000), node_count=21),
    "text FBX": lambda: text_fbx_scene(TRIANGLES, [(2, 0), (1, 2)]),
    "text FBX shared nodes": lambda: text_fbx_scene(1000, fbx_doubling_links(16) + [(1, 33)]),
})


def cells(model):
    return shatter("builtin:wall", "--cells", model)


def many_groups():
    return write("model.obj", OBJ_VERTICES, (b"o %d\nf 1 2 3\n" % group for group in range(FRAGMENTS)))


def many_solids():
    return write("model.stl", repeated(b"solid\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\nendsolid\n", FRAGMENTS))


FRAGMENT_CASES = [
    Case("fragments: --pieces", lambda: shatter("builtin:wall", "--pieces", str(FRAGMENTS)), "1000000", status=2),
    Case("fragments: a script's pieces", lambda: play(bake={"pieces": FRAGMENTS}), "1000000"),
    Case("fragments: a script's budget", lambda: play(budget=FRAGMENTS), "1000000"),
    Case("fragments: a script's frontier", lambda: play(frontier=FRAGMENTS), "1000000"),
    Case("fragments: a script's sites", lambda: play(bake={"site": [[0, 0, 0]] * FRAGMENTS}), "1 million"),
    Case("fragments: glTF cells", lambda: cells(glb(gltf_with(nodes=[{"mesh": 0}] * FRAGMENTS))), "1000000"),
    Case("fragments: OBJ cells", lambda: cells(many_groups()), "1000000"),
    Case("fragments: STL cells", lambda: cells(many_solids()), "1000000"),
    Case("fragments: FBX cells", lambda: cells(text_fbx_scene(1, fbx_doubling_links(21) + [(1, 43)])), "1000000"),
]


def gltf_buffers(count, size):
    write("data.bin", zeros=size)
    return glb(gltf_with(buffers=[{"uri": "data.bin", "byteLength": size}] * count))


FILE_CASES = refused_models("file size", "2 GiB", {
    **{kind: lambda kind=kind: write(f"model.{kind}", zeros=2 * GIB + 1)
       for kind in ("glb", "gltf", "fbx", "obj", "stl", "ply", "sunder")},
    "glTF buffer": lambda: gltf_buffers(1, 2 * GIB + 1),
})


def meshopt_views():
    stream = {"buffer": 0, "byteLength": 32 << 20, "byteStride": 256, "count": 1 << 23, "mode": "ATTRIBUTES"}
    view = {"buffer": 0, "byteLength": 2 * GIB, "extensions": {"EXT_meshopt_compression": stream}}
    document = gltf_triangle()
    document["bufferViews"] += [view] * 5
    return glb(document, zeros=32 << 20)


def viewless_accessors(primitives, colour_sets):
    attributes = {"POSITION": 0, **{f"COLOR_{number}": 0 for number in range(colour_sets)}}
    return glb(gltf_with(meshes=[{"primitives": [{"attributes": attributes, "indices": 1}] * primitives}],
                         accessors=[accessor(60_000_000), accessor(3, "SCALAR", UINT)]))


def viewless_animation():
    channels = [{"sampler": 0, "target": {"node": 0, "path": "scale"}}] * 50
    return glb(gltf_with(accessors=[accessor(3, bufferView=0), accessor(10_000_000, "SCALAR"), accessor(10_000_000)],
                         animations=[{"channels": channels, "samplers": [{"input": 1, "output": 2}]}]))


def long_node_paths():
    leaves = 10_000
    root = {"name": "n" * (1 << 20), "children": list(range(1, leaves + 1))}
    return glb(gltf_with(nodes=[root] + [{"mesh": 0}] * leaves))


def huge_image():
    write("huge.tga", struct.pack("<3B9x2H2B", 0, 0, 10, 65535, 65535, 32, 8), b"\xff\0\0\0\0" * 1000)
    write("model.mtl", b"newmtl skin\nmap_Kd huge.tga\n")
    return write("model.obj", b"mtllib model.mtl\nusemtl skin\n", OBJ_VERTICES, b"f 1 2 3\n")


def fbx_zlib_arrays():
    numbers = fbx_array(b"d", 1 << 24, repeated(bytes(8), 1 << 24))
    return binary_fbx([("Normals", [numbers], [])] * 65)


DECOMPRESSION_CASES = refused_models("decompressed", "8 GiB", {
    "glTF buffers": lambda: gltf_buffers(9, GIB),
    "meshopt": meshopt_views,
    "viewless or Draco primitives": lambda: viewless_accessors(13, 0),
    "viewless or Draco attributes": lambda: viewless_accessors(1, 12),
    "viewless animation keys": viewless_animation,
    "glTF node names": long_node_paths,
    "image": huge_image,
    "FBX zlib arrays": fbx_zlib_arrays,
    "FBX shared nodes": lambda: text_fbx_scene(1, fbx_doubling_links(40)),
})


def nested_fbx_records():
    sys.setrecursionlimit(4 * DEPTH)
    records = []
    for _ in range(DEPTH):
        records = [("A", [], records)]
    return binary_fbx(records)


DEEP_JSON = b'{"extras": ' + b"[" * 100_000 + b"]" * 100_000 + b"}"

NESTING_CASES = refused_models("nesting", "1,024", {
    "glTF nodes": lambda: glb(gltf_with(nodes=[{"children": [node]} for node in range(1, DEPTH)] + [{"mesh": 0}])),
    "glTF JSON": lambda: write("model.gltf", DEEP_JSON),
    "FBX nodes": lambda: text_fbx_scene(1, [(2, 0)] + [(node + 1, node) for node in range(2, DEPTH + 1)]),
    "text FBX records": lambda: write("model.fbx", b"A: {\n" * DEPTH + b"}\n" * DEPTH),
    "binary FBX records": nested_fbx_records,
}) + [
    Case("nesting: script", lambda: ["play", write("script.json", DEEP_JSON)], "1,024"),
    Case("nesting: graph", lambda: ["modes", write("graph.json", DEEP_JSON)], "1,024"),
]

SCRIPT_CASES = [
    Case("script size: file", lambda: ["play", write("script.json", zeros=(64 << 20) + 1)], "64 MiB"),
    Case("script size: endless stream", lambda: ["play", "/dev/zero"], "64 MiB"),
    Case("script size: graph", lambda: ["modes", write("graph.json", zeros=(64 << 20) + 1)], "64 MiB"),
    Case("ticks: a script's", lambda: play(ticks=10_000_001), "10000000"),
    Case("ticks: an event's", lambda: play(events=[{"tick": 10_000_000, "snapshot": {}}]), "9999999"),
]


def too_big_to_bake():
    """Twenty tori, which are within every limit and take little memory to read."""
    return torus_glb(copies=20)


MEMORY_CASES = [
    Case("memory: runs out in reading", lambda: shatter(write("model.obj", zeros=2 * GIB)), "out of memory"),
    Case("memory: runs out in baking", lambda: shatter(too_big_to_bake(), "--threads", "4"), "out of memory"),
    Case("memory: runs out in a batch", lambda: ["shatter", too_big_to_bake(), "builtin:bust", "-o", "out"],
         "out of memory", outputs=("out/bust.glb",)),
]

MILLION_CASES = [
    Case("a million triangles: bake a GLB", lambda: ["bake", torus_glb(), "-o", "out.sunder", "--json"], status=0,
         outputs=("out.sunder",)),
    Case("a million triangles: shatter an OBJ", lambda: shatter(torus_obj(), "--json"), status=0, outputs=("out.glb",)),
]

CASES = (TRIANGLE_CASES + FRAGMENT_CASES + FILE_CASES + DECOMPRESSION_CASES + NESTING_CASES + SCRIPT_CASES +
         MEMORY_CASES + MILLION_CASES)
