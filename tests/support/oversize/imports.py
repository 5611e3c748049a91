"""Past the limits of the files that are not documents."""

import sqlite3
import struct
import zlib
from base64 import b64encode
from contextlib import closing
from pathlib import Path

from .making import Oversize, nested, numbered

RECORDING = Path(__file__).resolve().parents[2] / "release/formats/post.sandrun"
METADATA = ('version="3" timestamp="2019-03-14T10:22:31Z" uid="123456" user="mapper" '
            'changeset="68123456"')


def protobuf(*fields):
    """Pairs of a field's number, and a whole number or bytes."""
    def varint(number):
        rest = varint(number >> 7) if number > 127 else b""
        return bytes([number & 127 | (128 if rest else 0)]) + rest

    return b"".join(varint(key << 3) + varint(value) if isinstance(value, int) else
                    varint(key << 3 | 2) + varint(len(value)) + value for key, value in fields)


def osm_pbf(blocks):
    """Of 8,000 nodes each, on a line north from 0° 0°, with a centimeter between them."""
    def blob(kind, content):
        body = protobuf((2, len(content)), (3, zlib.compress(content)))
        header = protobuf((1, kind), (3, len(body)))
        return struct.pack(">I", len(header)) + header + body

    def block(number):
        # Each number is the step from the last, doubled.
        first, steps = protobuf((1, number * 16000 + 2))[1:], b"\2" * 7999
        nodes = protobuf((1, first + steps), (8, b"\0" + steps), (9, bytes(8000)))
        return blob(b"OSMData", protobuf((1, protobuf((1, b""))), (2, protobuf((2, nodes)))))

    features = protobuf((4, b"OsmSchema-V0.6"), (4, b"DenseNodes"))
    return blob(b"OSMHeader", features) + b"".join(map(block, range(blocks)))


def town(lots):
    """In XML. Each lot is 22 m square, and holds ways: a tag, and points in steps of 1.1 m."""
    nodes, ways = [], []
    for rank, lot in enumerate(lots):
        for (key, value), points in lot:
            ids = {point: len(nodes) + n for n, point in enumerate(dict.fromkeys(points), 1)}
            nodes += (f'<node id="{number}" {METADATA} lat="{rank // 224 * 20 + y}e-5" '
                      f'lon="{rank % 224 * 20 + x}e-5"/>' for (x, y), number in ids.items())
            ways.append(f'<way id="{len(ways) + 1}" {METADATA}>'
                        + "".join(f'<nd ref="{ids[point]}"/>' for point in points)
                        + f'<tag k="{key}" v="{value}"/></way>')
    return "\n".join(['<osm version="0.6">', *nodes, *ways, "</osm>"])


def surveyed(what, limit, name, content, *options):
    words = "import", name, "--to", "a.scene.json", *options
    return Oversize(what, limit, {name: content}, words, "sandtable-geo")


def of_towns():
    square = (5, 5), (15, 5), (15, 15), (5, 15), (5, 5)
    house, pond = (("building", "yes"), square), (("natural", "water"), square)
    street = ("highway", "residential"), ((0, 0), (20, 0))
    fence = ("barrier", "fence"), ((2, -8), (2, 10), (10, 18))
    canal = ("waterway", "canal"), ((0, 2), (6, 5), (12, 1), (18, 6))
    # It makes 24 objects, of which the fence is three.
    block = [[house, street, fence], [house, street], [pond, street], *[[house]] * 15]
    yield surveyed("buildings of a map", "50000", "a.osm", town([[house]] * 50_001))
    yield surveyed("waters of a map", "50000", "a.osm", town([[pond]] * 50_001))
    yield surveyed("canals of a map", "50000", "a.osm", town([[canal]] * 50_001))
    yield surveyed("objects of a map", "50000", "a.osm", town(block * 2100))


def of_terrain():
    place = "--center", "0,0", "--size", 1000
    bounds = b'<bounds minlat="-0.01" minlon="-0.01" maxlat="0.01" maxlon="0.01"/>'
    spot = f'  <node id="4123456789" {METADATA} lat="0.0001234" lon="0.0004321"/>\n'.encode()

    def xml(head):
        return [b'<osm version="0.6">', head, *[spot * 1000] * 5000, spot, b"</osm>"]

    yield surveyed("map nodes", "5000000", "a.osm.pbf", osm_pbf(626), *place)
    yield surveyed("map nodes, measured", "5000000", "a.osm.pbf", osm_pbf(626))
    yield surveyed("map nodes in XML", "5000000", "a.osm", xml(bounds))
    yield surveyed("map nodes in XML, placed", "5000000", "a.osm", xml(b"<!-- A note. -->"), *place)
    yield surveyed("map nodes in XML, measured", "5000000", "a.osm", xml(b""))
    yield surveyed("a block of elevation", "256", "a.pgm", b"P5 130000000 1 65535 ab")


def of_recordings():
    def altered(what, limit, statement, *values):
        with closing(sqlite3.connect(":memory:")) as database:
            database.deserialize(RECORDING.read_bytes())
            database.execute(statement, values)
            database.commit()
            return Oversize(what, limit, {"a.sandrun": database.serialize()}, ("show", "a.sandrun"))

    yield altered("branches of a recording", "64",
                  "WITH RECURSIVE ids(id) AS (SELECT 1 UNION SELECT id + 1 FROM ids WHERE id < 64) "
                  "INSERT INTO branches SELECT id, 'B', 0, 0, 0, 0 FROM ids")
    yield altered("a path in a recording", "4096", "UPDATE run SET scene_file = ?", "x" * 4097)
    yield altered("a value in a recording", "128", "UPDATE run SET scenery = ?",
                  struct.pack("<IBI", 0xFD2FB528, 0xA0, (128 << 20) + 1))  # A header of zstd's.


def of_imports():
    def xml(body, name="T"):
        return f'<root BTCPP_format="4"><BehaviorTree ID="{name}">{body}</BehaviorTree></root>'

    def imported(what, limit, files, target):
        return Oversize(what, limit, files, ("import", *files, "--to", target))

    def state(number):
        """An Entity State PDU from the equator."""
        return struct.pack(">4B4xH2x3H30x3d72x", 7, 1, 1, 1, 144, 1, 1, number, 6378137, 0, 0)

    def exercise(what, limit, entities, seconds, every):
        states = [b"," + b64encode(state(number)) + b"\n" for number in range(entities)]
        stamps = (b64encode(struct.pack(">q", time * 10 ** 9))
                  for time in (*range(0, seconds, every), seconds))
        return imported(what, limit, {"a.dislog": [stamp + stamp.join(states) for stamp in stamps]},
                        "a.sandrun")

    attributes = " ".join(numbered(201, lambda name: f'{name}="1"'))
    leaves = "".join(numbered(700, lambda name: f"<{{0}}{name}/>"))
    kinds = "".join(f"<Sequence>{leaves.format(letter)}</Sequence>" for letter in "ABC")
    pcap = struct.pack("<IHHIIII", 0xA1B2C3D4, 2, 4, 0, 0, 65535, 1)
    yield imported("XML files", "200", dict(numbered(
        201, lambda name: (f"{name}.xml", xml("<AlwaysSuccess/>", name)))), "out")
    yield imported("bytes of XML", "8", {"a.xml": xml("<AlwaysSuccess/>" + " " * (8 << 20))}, "out")
    yield imported("bytes of all XML", "8", dict(numbered(9, lambda name: (
        f"{name}.xml", xml("<AlwaysSuccess/>" + " " * (1 << 20), name)))), "out")
    yield imported("types of node", "2000", {"a.xml": xml(f"<Sequence>{kinds}</Sequence>")}, "out")
    yield imported("files of terrain", "64", dict(numbered(
        65, lambda name: (f"{name}.pgm", b"P5 2 2 255 abcd"))), "a.scene.json")
    yield imported("bytes of terrain", "(2|2048)", {"a.pgm": (b"P5 2 2 255 abcd", 3 << 30)},
                   "a.scene.json")
    yield imported("bytes of raw PDUs", "256",
                   {"a.raw": (b"\7\1\1\1\0\0\0\0\0\x90\0\0", 257 << 20)}, "a.sandrun")
    yield imported("bytes of a capture", "(2|2048)", {"a.pcap": (pcap, 3 << 30)}, "a.sandrun")
    yield imported("depth of XML", "200", {"a.xml": xml(nested(
        201, "<Inverter>{}</Inverter>".format, "<AlwaysSuccess/>"))}, "out")
    yield imported("attributes of XML", "200", {"a.xml": xml(f"<Go {attributes}/>")}, "out")
    yield imported("bytes of a log", "256", {"a.dislog": (
        b"# Start, ENCODING_BASE64\n", 257 << 20)}, "a.sandrun")
    udp = struct.pack(">12xH2BH5xB10x4H", 0x800, 0x45, 0, 172, 17, 3000, 3000, 152, 0) + state(1)
    packet = struct.pack("<4I", 0, 0, len(udp), len(udp)) + udp
    yield imported("PDUs", "3000000", {"a.pcap": [pcap, *[packet * 1000] * 3000]}, "a.sandrun")
    yield exercise("entities of DIS", "10000", 10001, 1, 1)
    yield exercise("seconds of DIS", "86400", 70, 86401, 5)
    yield exercise("poses of DIS", "100000000", 1200, 86000, 600)
