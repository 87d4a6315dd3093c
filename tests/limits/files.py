"""Writers of model files, in the present folder. Each returns the name. Big files are sparse where they can be."""

import json
import math
import os
import struct
import zlib
from array import array

FLOAT, UINT = 5126, 5125
TRIANGLE = struct.pack("<9f", 0, 0, 0, 1, 0, 0, 0, 1, 0)


def repeated(data, count):
    """The data `count` times over, in blocks, so that it is never all in memory."""
    block = 1 << 14
    for done in range(0, count, block):
        yield data * min(block, count - done)


def write(name, *pieces, zeros=0):
    """Each piece is bytes, or a series of them."""
    with open(name, "wb") as file:
        for piece in pieces:
            file.writelines([piece] if isinstance(piece, bytes) else piece)
    os.truncate(name, os.path.getsize(name) + zeros)
    return name


def accessor(count, kind="VEC3", component=FLOAT, **more):
    return {"count": count, "type": kind, "componentType": component, **more}


def gltf_triangle():
    """For a binary chunk that begins with TRIANGLE."""
    return {
        "asset": {"version": "2.0"},
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [accessor(3, bufferView=0)],
        "bufferViews": [{"buffer": 0, "byteLength": len(TRIANGLE)}],
    }


def glb(document, binary=TRIANGLE, zeros=0):
    binary += bytes(-len(binary) % 4)
    size = len(binary) + zeros
    document["buffers"] = [{"byteLength": size}, *document.get("buffers", [])]
    text = json.dumps(document, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)
    header = struct.pack("<4sIII4s", b"glTF", 2, 28 + len(text) + size, len(text), b"JSON")
    return write("model.glb", header, text, struct.pack("<I4s", size, b"BIN"), binary, zeros=zeros)


def varint(number):
    return bytes([number]) if number < 0x80 else bytes([number & 0x7F | 0x80]) + varint(number >> 7)


def ply_header(encoding, vertices, faces):
    return (f"ply\nformat {encoding} 1.0\nelement vertex {vertices}\n"
            "property float x\nproperty float y\nproperty float z\n"
            f"element face {faces}\nproperty list uchar uchar vertex_indices\nend_header\n").encode()


def fbx_value(value):
    if isinstance(value, bytes):
        return value
    if isinstance(value, int):
        return b"L" + struct.pack("<q", value)
    return b"S" + struct.pack("<I", len(value)) + value.encode()


def fbx_array(letter, count, blocks):
    packer = zlib.compressobj(1)
    data = b"".join(packer.compress(block) for block in blocks) + packer.flush()
    return letter + struct.pack("<III", count, 1, len(data)) + data


def fbx_records(records, offset):
    """A record is a name, a list of values and a list of records."""
    data = b""
    for name, values, children in records:
        properties = b"".join(map(fbx_value, values))
        start = offset + len(data) + 13 + len(name) + len(properties)
        inner = fbx_records(children, start) if children else b""
        data += struct.pack("<IIIB", start + len(inner), len(values), len(properties), len(name))
        data += name.encode() + properties + inner
    return data + bytes(13)


def binary_fbx(records):
    return write("model.fbx", b"Kaydara FBX Binary  \0\x1a\0" + struct.pack("<I", 7400), fbx_records(records, 27))


def binary_fbx_scene(polygons, node_count=1):
    """One mesh of three vertices, on each of the nodes."""
    vertices = fbx_array(b"d", 9, [struct.pack("<9d", 0, 0, 0, 1, 0, 0, 0, 1, 0)])
    arrays = [("Vertices", [vertices], []), ("PolygonVertexIndex", [polygons], [])]
    objects = [("Geometry", [1, "mesh\0\1Geometry", "Mesh"], arrays)]
    links = []
    for node in range(2, 2 + node_count):
        objects.append(("Model", [node, "node\0\1Model", "Mesh"], [("Version", [b"I" + struct.pack("<i", 232)], [])]))
        links += [("C", ["OO", node, 0], []), ("C", ["OO", 1, node], [])]
    header = [("FBXVersion", [b"I" + struct.pack("<i", 7400)], [])]
    return binary_fbx([("FBXHeaderExtension", [], header), ("Objects", [], objects), ("Connections", [], links)])


def text_fbx_scene(triangles, links):
    """Mesh 1, and a node for each other id in the links, which are pairs of a child and its parent."""
    nodes = sorted({child for child, _ in links} - {1})
    start = ('FBXHeaderExtension: {\nFBXVersion: 7400\n}\nObjects: {\nGeometry: 1, "Geometry::", "Mesh" {\n'
             f"Vertices: *9 {{\na: 0,0,0,1,0,0,0,1,0\n}}\nPolygonVertexIndex: *{3 * triangles} {{\na: ")
    end = "0,1,-3\n}\n}\n" + "".join(f'Model: {node}, "Model::node", "Mesh" {{\nVersion: 232\n}}\n' for node in nodes)
    end += "}\nConnections: {\n" + "".join(f'C: "OO",{child},{parent}\n' for child, parent in links) + "}\n"
    return write("model.fbx", start.encode(), repeated(b"0,1,-3,", triangles - 1), end.encode())


RINGS, SIDES = 1000, 500


def torus_points():
    for ring in range(RINGS):
        for side in range(SIDES):
            around, across = math.tau * ring / RINGS, math.tau * side / SIDES
            radius = 1 + 0.4 * math.cos(across)
            yield radius * math.cos(around), radius * math.sin(around), 0.4 * math.sin(across)


def torus_triangles():
    """A million."""
    for ring in range(RINGS):
        here, ahead = ring * SIDES, (ring + 1) % RINGS * SIDES
        for side in range(SIDES):
            beside = (side + 1) % SIDES
            yield here + side, ahead + side, ahead + beside
            yield here + side, ahead + beside, here + beside


def torus_glb(copies=1):
    points = array("f", (number for point in torus_points() for number in point)).tobytes()
    indices = array("I", (index for triangle in torus_triangles() for index in triangle)).tobytes()
    document = gltf_triangle()
    document["nodes"] = [{"mesh": 0, "translation": [0, 0, copy]} for copy in range(copies)]
    document["meshes"][0]["primitives"][0]["indices"] = 1
    document["accessors"] = [accessor(len(points) // 12, bufferView=0),
                             accessor(len(indices) // 4, "SCALAR", UINT, bufferView=1)]
    document["bufferViews"] = [{"buffer": 0, "byteLength": len(points)},
                               {"buffer": 0, "byteOffset": len(points), "byteLength": len(indices)}]
    return glb(document, points + indices)


def torus_obj():
    return write("model.obj", (b"v %.6f %.6f %.6f\n" % point for point in torus_points()),
                 (b"f %d %d %d\n" % (a + 1, b + 1, c + 1) for a, b, c in torus_triangles()))
