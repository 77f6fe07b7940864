"""Small Tiled and LDtk files, written as their editors' documentation describes them."""

import base64
import gzip
import importlib
import json
import sys
import zlib

import numpy as np

zstd = importlib.import_module(
    f"{'compression' if sys.version_info >= (3, 14) else 'backports'}.zstd"
)

PACKERS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstd.compress}
TILESET = """name="set" tilewidth="16" tileheight="16">
 <tile id="0" type="Stone"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="1" class="Bush"><objectgroup><object id="1" width="9" height="9"/></objectgroup></tile>
 <tile id="2" type="Chest"><properties><property name="solid" type="bool" value="false"/></properties></tile>
</tileset>"""  # noqa: E501
INSIDE = f'<tileset firstgid="1" {TILESET}'
OUTSIDE = '<tileset firstgid="1" source="set.tsx"/>'


def packed(gids, compression=""):
    return base64.b64encode(PACKERS[compression](np.array(gids, "<u4").tobytes())).decode()


def csv(gids):
    return ",\n".join(",".join(map(str, row)) for row in gids)


def layer(name, gids, more="", inside=""):
    size = f'width="{len(gids[0])}" height="{len(gids)}"'
    data = f'<data encoding="csv">\n{csv(gids)}\n</data>'
    return f'<layer name="{name}" {size} {more}>{inside}{data}</layer>'


def objects(*each, name="Things", more=""):
    return f'<objectgroup name="{name}" {more}>{"".join(each)}</objectgroup>'


def tmx(*parts, width=3, height=2, **more):
    size = {"width": width, "height": height, "tilewidth": 16, "tileheight": 16}
    fields = {"orientation": "orthogonal", **size, **more}
    attributes = " ".join(f'{key}="{value}"' for key, value in fields.items())
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<map {attributes}>\n{"".join(parts)}\n</map>\n'


def tmj(*layers, **more):
    size = {"width": 3, "height": 2, "tilewidth": 16, "tileheight": 16}
    return json.dumps(
        {"type": "map", "orientation": "orthogonal", **size, "layers": layers, **more}
    )


def int_grid(name, values, step=16):
    size = {"__cHei": len(values), "__cWid": len(values[0]), "__gridSize": step}
    cells = {"layerDefUid": 1, "intGridCsv": np.ravel(values).tolist()}
    return {"__identifier": name, "__type": "IntGrid", **size, **cells}


def entity(name, x, y, size=(16, 16), pivot=(0, 0), iid="a1", **fields):
    values = [{"__identifier": key, "__value": value} for key, value in fields.items()]
    box = {"px": [x, y], "width": size[0], "height": size[1], "__pivot": pivot}
    return {"__identifier": name, "iid": iid, **box, "__tags": ["thing"], "fieldInstances": values}


def entities(*each, **more):
    kind = {"__identifier": "Entities", "__type": "Entities", "__gridSize": 16}
    return {**kind, "entityInstances": each, **more}


def level(*layers, name="Cave", size=(48, 32)):
    return {"identifier": name, "pxWid": size[0], "pxHei": size[1], "layerInstances": layers}


def project(*levels, **more):
    values = [
        {"value": 1, "identifier": "rock", "groupUid": 1},
        {"value": 2, "identifier": "lava", "groupUid": 1},
        {"value": 5, "identifier": "ice"},
    ]
    groups = [{"uid": 1, "identifier": "deadly"}]
    definitions = {
        "layers": [{"uid": 1, "intGridValues": values, "intGridValuesGroups": groups}],
        "entities": [{"uid": 2, "identifier": "Ghost"}],
    }
    return json.dumps({"jsonVersion": "1.5.3", "defs": definitions, "levels": levels, **more})
