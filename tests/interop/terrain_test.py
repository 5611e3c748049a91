"""Elevation and map data. GDAL's and Osmium's own programs make the files."""

import json
import math
import re
import socket
import unittest
from xml.etree import ElementTree

from program import CHECKOUT, Program

HAMLET = CHECKOUT / "examples/import/hamlet.osm"
CENTER = "36 N 121 W"


def ridge(east, north):
    """30 m high along a line from north to south, on a slope that rises northward."""
    return -20 + 30 * math.exp(-(east / 60) ** 2) + north / 50


class Terrain(Program):
    def raster(self, name, *options, height=ridge):
        """A kilometer square round CENTER, in cells of 10 m."""
        rows = (" ".join(f"{height(10 * x - 495, 495 - 10 * y):.2f}" for x in range(100))
                for y in range(100))
        self.write("grid.asc", "ncols 100\nnrows 100\nxllcorner -500\nyllcorner -500\n"
                   "cellsize 10\nNODATA_value -32768\n" + "\n".join(rows))
        self.tool("gdalwarp", "-q", "-r", "bilinear", "-s_srs",
                  "+proj=aeqd +lat_0=36 +lon_0=-121 +datum=WGS84", *options, "grid.asc", name)
        return name

    def scene(self, *words):
        self.sandtable("import", *words, "--to", "p/scenes/s.scene.json", "--force")
        return self.read("p/scenes/s.scene.json")

    def play(self, scene, objects, *options, command="run", **settings):
        self.write("p/scenes/play.scene.json", json.dumps(
            {**scene, **settings, "objects": scene.get("objects", []) + objects}))
        return self.json(command, "p/scenes/play.scene.json", *options)

    def positions(self, scene, *places):
        people = [{"name": f"P{number}", "prefab": "civilian", "position": place}
                  for number, place in enumerate(places)]
        return [each["position"] for each in self.play(scene, people, "--until", 0)["entities"]]

    def test_heights_are_the_same_in_any_projection(self):
        for system in ("EPSG:4326", "EPSG:32610", "EPSG:3857", "EPSG:2228"):
            file = self.raster(system[5:] + ".tif", "-t_srs", system)
            scene = self.scene(file, "--center", CENTER, "--size", "600,400")
            self.assertEqual(scene["terrain"]["size"], [600, 400])
            (self.folder / file).unlink()
            for east, north, height in self.positions(scene, [0, 0], [-250, 150], [50, -180]):
                self.assertAlmostEqual(height, ridge(east, north), delta=0.6, msg=system)

    def test_a_void_is_filled_with_a_warning(self):
        def holed(east, north):
            return -32768 if math.hypot(east, north) < 40 else 100 + north / 10
        scene = self.scene(self.raster("v.tif", "-t_srs", "EPSG:32610", height=holed),
                           "--center", CENTER, "--size", 400)
        self.assertRegex(self.said, "warning: .*void")
        self.assertAlmostEqual(self.positions(scene, [0, 10])[0][2], 101, delta=1.5)

    def test_a_heightmap_image_has_north_at_its_top(self):
        image = self.write("h.pgm", b"P5 8 8 255\n" + b"\xff" * 32 + b"\0" * 32)
        self.tool("gdal_translate", "-q", image, "h.png")
        scene = self.scene("h.png", "--pixel", 20, "--heights=-5,45")
        self.assertEqual(scene["terrain"]["size"], [160, 160])
        self.assertEqual([round(z) for *_, z in self.positions(scene, [0, 60], [0, -60])], [45, -5])

    def test_a_ridge_blocks_sight(self):
        scene = self.scene(self.raster("r.tif", "-t_srs", "EPSG:32610"), "--center", CENTER,
                           "--size", 600)
        self.write("p/trees/wait.tree.json", json.dumps(
            {"format": "sandtable-tree", "version": 1, "name": "Wait",
             "root": {"type": "Wait", "args": {"seconds": 20}}}))
        for other, rule in (([120, 0], "never"), ([-120, 100], "eventually")):
            pair = [{"name": "A", "prefab": "soldier", "position": [-120, 0],
                     "heading": 90 if rule == "never" else 0, "sight_range": 1000,
                     "behaviors": [{"file": "wait.tree.json"}]},
                    {"name": "B", "prefab": "soldier", "side": "red", "position": other}]
            self.play(scene, pair, command="test", duration=20,
                      expect=[{"name": "sight", rule: "sees('A', 'B')"}])
        del scene["terrain"]["heights"]
        pair[0]["heading"], pair[1]["position"] = 90, [120, 0]
        self.play(scene, pair, command="test", duration=20,
                  expect=[{"name": "sight on flat ground", "eventually": "sees('A', 'B')"}])

    def test_a_map_gives_footprints_heights_roads_walls_and_water(self):
        scene = self.scene(HAMLET, "--building-height", 4.5)
        self.assertIn("OpenStreetMap", scene["terrain"]["credit"])
        by_name = {each["name"]: each for each in scene["objects"]}
        buildings = [each for each in scene["objects"] if each["prefab"] == "building"]
        self.assertEqual([each["size"][2] for each in buildings], [8, 9, 4.5])
        corners = by_name["Farm"]["outline"]
        area = sum(a[0] * b[1] - a[1] * b[0] for a, b in zip(corners, corners[1:] + corners)) / 2
        self.assertAlmostEqual(abs(area), 500, delta=2)
        self.assertEqual(by_name["Pond"]["prefab"], "water")
        self.assertEqual(by_name["Main Street"]["prefab"], "road")
        walls = [each["size"][0] for each in scene["objects"] if each["prefab"] == "wall"]
        self.assertAlmostEqual(sum(walls), 47, delta=0.2, msg="the gate is a gap of 3 m")
        # The yard is inside the farm's box, and outside its walls.
        self.assertEqual(self.positions(scene, [-38, 32])[0][:2], [-38, 32])

    def test_pbf_gives_the_same_and_either_stands_on_elevation(self):
        self.tool("osmium", "cat", HAMLET, "-o", "hamlet.osm.pbf")
        place = "--center", CENTER, "--size", 200
        scene = self.scene("hamlet.osm.pbf", self.raster("r.tif", "-t_srs", "EPSG:4326"), *place)
        self.assertEqual(scene["objects"], self.scene(HAMLET, *place)["objects"])
        self.assertAlmostEqual(self.positions(scene, [0, 0])[0][2], 10, delta=0.6)

    def test_the_order_of_a_map_makes_no_difference(self):
        document = ElementTree.parse(HAMLET)
        bounds, *rest = document.getroot()
        document.getroot()[:] = [bounds, *reversed(rest)]
        backwards = self.write("b.osm", ElementTree.tostring(document.getroot(), "unicode"))
        self.assertEqual(self.scene(backwards), self.scene(HAMLET))

    def test_every_road_makes_its_gap_in_a_long_fence_and_a_canal(self):
        places = [(0, -0.01), (0, 0.01), (0.001, -0.01), (0.001, 0.01)]
        places += [(lat, east / 1000) for east in range(-9, 10) for lat in (-0.0005, 0.0015)]
        tags = ['k="barrier" v="fence"', 'k="waterway" v="canal"'] + ['k="highway" v="track"'] * 19
        nodes = "".join(f'<node id="{number}" lat="{lat}" lon="{lon}"/>'
                        for number, (lat, lon) in enumerate(places, 2))
        ways = "".join(f'<way id="{number}"><nd ref="{2 * number}"/><nd ref="{2 * number + 1}"/>'
                       f'<tag {tag}/></way>' for number, tag in enumerate(tags, 1))
        scene = self.scene(self.write("m.osm", f'<osm version="0.6">{nodes}{ways}</osm>'))
        self.assertEqual([each["prefab"] for each in scene["objects"]],
                         ["road"] * 19 + ["fence"] * 20 + ["water"] * 20)

    def test_what_a_history_marks_as_deleted_is_left_out(self):
        text = HAMLET.read_text().replace('<node id="2"', '<node visible="false" id="2"')
        self.tool("osmium", "cat", self.write("old.osh", text), "-o", "old.osh.pbf")
        for file in "old.osh.pbf", self.write("old.osm", text):
            self.assertNotIn("Farm", [each["name"] for each in self.scene(file)["objects"]])

    def test_what_an_editor_marks_as_deleted_is_left_out(self):
        text = HAMLET.read_text()
        names = [each["name"] for each in self.scene(HAMLET)["objects"]]
        ways = ElementTree.fromstring(text).iter("way")
        street, = (way.get("id") for way in ways if way.find("tag[@v='Main Street']") is not None)
        marked = text.replace(f'<way id="{street}"', f"<way action='delete' id='{street}'")
        # At the second length, the word lies across two blocks of the search for it.
        for length in 0, (1 << 18) - 3 - marked.index("delete"):
            padded = self.write("m.osm", marked.replace("<way", " " * length + "<way", 1))
            self.assertEqual([each["name"] for each in self.scene(padded)["objects"]],
                             [name for name in names if name != "Main Street"])

    def test_a_name_of_a_map_can_be_given_to_a_node(self):
        text = HAMLET.read_text().replace('"Farm"', '"Farm&#10;{old}"')
        self.assertEqual(self.scene(self.write("m.osm", text))["objects"][0]["name"], "Farm (old)")

    def test_a_map_in_a_code_page_is_refused_with_the_remedy(self):
        text = HAMLET.read_text().replace("UTF-8", "windows-1252")
        self.sandtable("import", self.write("m.osm", text), "--to", "s.scene.json", status=2)
        self.assertIn("save it as UTF-8", self.said)

    def test_a_building_with_missing_nodes_is_left_out_with_a_warning(self):
        text = HAMLET.read_text().replace('<node id="2"', '<node id="200"')
        scene = self.scene(self.write("cut.osm", text))
        self.assertRegex(self.said, "warning: .*lacks some of their nodes")
        self.assertNotIn("Farm", [each["name"] for each in scene["objects"]])

    def test_a_lake_and_a_road_are_found_though_their_nodes_are_far_away(self):
        corners = ((35.95, -121.05), (35.95, -120.95), (36, -120.95), (36, -121.05))
        nodes = "".join(f'<node id="{number}" lat="{lat}" lon="{lon}"/>'
                        for number, (lat, lon) in enumerate(corners, 1))
        ways = "".join(f'<way id="{len(refs)}">' + "".join(f'<nd ref="{ref}"/>' for ref in refs)
                       + f'<tag {tag}/></way>' for refs, tag in (
                           ("12341", 'k="natural" v="water"'), ("34", 'k="highway" v="primary"')))
        scene = self.scene(self.write("far.osm", f'<osm version="0.6">{nodes}{ways}</osm>'),
                           "--center", CENTER, "--size", 300)
        self.assertEqual([each["prefab"] for each in scene["objects"]], ["road", "water"])

    def test_a_map_that_is_long_enough_to_be_skimmed_gives_the_same(self):
        text = re.sub("<bounds .*", "", HAMLET.read_text())
        unused = "<!-- " + '<node lat="36" lon="-121"/>' * 100 + " -->\n"
        hidden = '<node id="999" lat="37" lon="-121" visible="false"/>'
        padded = text.replace("</osm>", unused * 50_001 + hidden + "</osm>")
        self.assertEqual(self.scene(self.write("a/m.osm", padded)),
                         self.scene(self.write("b/m.osm", text)))

    def test_tiles_side_by_side_make_one_scene(self):
        self.raster("r.tif", "-t_srs", "EPSG:32610")
        for name, left in (("w.tif", 5), ("e.tif", 50)):
            self.tool("gdal_translate", "-q", "-srcwin", left, 5, 45, 90, "r.tif", name)
        self.assertAlmostEqual(self.scene("w.tif", "e.tif")["terrain"]["size"][0], 900, delta=40)

    def test_places_can_be_typed_in_every_usual_way(self):
        scene = {"format": "sandtable-scene", "version": 1, "name": "S",
                 "terrain": {"center": "37.8067 N 122.2997 W"}}
        # In UTM zone 10, gdaltransform puts the center at 561645.89, 4184599.28.
        for place in ("37.8067, -122.2997", "37°48'24.12\"N 122°17'58.92\"W",
                      "10S EG 61645 84599", "10seg6164584599"):
            self.assertLess(math.hypot(*self.positions(scene, place)[0][:2]), 0.71, place)

    def test_bad_files_are_refused(self):
        tiff = (self.folder / self.raster("r.tif", "-t_srs", "EPSG:4326")).read_bytes()
        self.tool("osmium", "cat", HAMLET, "-o", "hamlet.osm.pbf")
        pbf = (self.folder / "hamlet.osm.pbf").read_bytes()
        for name, content in (("a.tif", tiff[:len(tiff) // 2]), ("b.tif", tiff[:4] + b"\xff" * 99),
                              ("c.osm", HAMLET.read_bytes()[:900]), ("d.osm.pbf", pbf[:-40])):
            self.write(name, content)
            self.assert_refused("", "import", name, "--to", "p/s.scene.json")
            self.assertIn(name, self.said)
        self.assert_refused("", "import", "r.tif", "--to", "s.scene.json", "--center", "1 N 1 E")
        self.assert_refused("", "import", "r.tif", "--to", "s.scene.json", "--size", 900000)
        with self.write("huge.tif", tiff).open("r+b") as huge:
            huge.truncate(3 << 30)
        self.sandtable("import", "huge.tif", "--to", "s.scene.json", status=2)
        self.assertIn("larger than", self.said)

    def test_a_reference_to_another_place_is_not_followed(self):
        self.raster("r.tif", "-t_srs", "EPSG:4326")
        with socket.create_server(("127.0.0.1", 0)) as server:
            server.setblocking(False)
            address = f"http://127.0.0.1:{server.getsockname()[1]}/r.tif"
            self.tool("gdal_translate", "-q", "-of", "VRT", "r.tif", "v.vrt")
            virtual = (self.folder / "v.vrt").read_text()
            for text in (virtual, virtual.replace(">r.tif", ">/vsicurl/" + address)):
                self.write("v.tif", text)
                self.assert_refused("", "import", "v.tif", "--to", "s.scene.json")
            self.write("e.osm", f'<!DOCTYPE osm [<!ENTITY e SYSTEM "{address}">]><osm '
                       'version="0.6">&e;</osm>')
            self.assert_refused("", "import", "e.osm", "--to", "s.scene.json")
            self.assertRaises(BlockingIOError, server.accept)

    def test_real_elevation_has_its_known_heights(self):
        for file, place, height, slack in (("n43.dt0", "43.75,-79.75", 240, 0.1),
                                           ("n43.dt0", "43.5,-79.5", 75, 0.1),
                                           ("elevation1.tif", "37.7990,-122.4058", 51, 3)):
            scene = self.scene(self.corpus("geo") / file, "--center", place, "--size", 200)
            self.assertAlmostEqual(self.positions(scene, [0, 0])[0][2], height, delta=slack)

    def test_a_squad_finds_its_way_through_west_oakland(self):
        scene = self.scene(self.corpus("geo/West-Oakland.osm"))
        prefabs = [each["prefab"] for each in scene["objects"]]
        self.assertEqual(prefabs.count("building"), 23)
        self.assertEqual(prefabs.count("road"), 33, "of 31 ways, two leave the scene and come back")
        squad = [{"name": "Squad", "prefab": "squad", "side": "blue", "behaviors": [
            {"file": "go_to_grid.tree.json", "args": {"grid": "37.8088 N 122.2990 W"}}]}]
        squad += [{"name": f"S{number}", "prefab": "soldier", "parent": "Squad",
                   "position": [-170 + 2 * number, -150]} for number in range(9)]
        for soldier in self.play(scene, squad, duration=900)["entities"]:
            self.assertAlmostEqual(soldier["latitude"], 37.8088, delta=0.0005)
            self.assertAlmostEqual(soldier["longitude"], -122.2990, delta=0.0005)


if __name__ == "__main__":
    unittest.main()
