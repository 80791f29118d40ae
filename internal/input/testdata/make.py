"""Saves the test files of this folder with NumPy, pandas, pyarrow and Tiled. Run it here."""
import base64
import datetime
import decimal
import gzip
import os
import struct
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

for folder in "arrays", "tables", "tiled":
    Path(folder).mkdir(exist_ok=True)

# Each file in arrays has this maze, and then its mirror image if it is a stack.
maze = np.array([[20, 0, 31, 21], [0, 30, -1, -1]])
stack = np.stack([maze, maze[:, ::-1]])
np.save("arrays/int8.npy", maze.astype("i1"))
np.save("arrays/big-endian.npy", maze.astype(">i4"))
np.save("arrays/half.npy", maze.astype("f2"))
np.save("arrays/stack.npy", stack.astype("f8"))
np.save("arrays/stack-fortran.npy", np.asfortranarray(stack.astype("i2")))
with open("arrays/version-3.npy", "wb") as out:
    np.lib.format.write_array(out, maze, version=(3, 0))
np.savetxt("arrays/savetxt.txt", maze)
pd.DataFrame(maze).to_csv("arrays/pandas.csv")
Path("arrays/print.txt").write_text(f"{maze * 1.0}\n")
Path("arrays/stack-repr.txt").write_text(f"{stack.astype('i1')!r}\n")

table = pa.table({
    "id": ["one", "two", "three"],
    "maze": ["0.A1\n.a##", "01", None],
    "answer": ["", None, "R"],
    "at": [datetime.datetime(2024, 1, 2, 3, 4, 5), None, None],
    "price": [decimal.Decimal("-1.25"), None, None],
    "score": [0.5, float("nan"), None],
    "tags": pa.array([[("a", 1)], [], None], pa.map_(pa.string(), pa.int8())),
    "runs": [[{"steps": [1, None]}, {"steps": []}], [], None],
})
for codec in "snappy", "zstd", "gzip":
    pq.write_table(table, f"tables/{codec}.parquet", compression=codec, row_group_size=2, store_schema=False, write_statistics=False)
nested = pa.table({"level": [{"name": "one", "cells": maze.tolist()}]})
pq.write_table(nested, "tables/nested.parquet", data_page_version="2.0", compression="brotli", store_schema=False)
pd.DataFrame({"name": ["one"], "grid": [maze]}).to_csv("tables/printed-cells.csv", index=False)
pq.write_table(pa.table({"maze": ["0" * 200_000_000]}), "tables/bomb.parquet", compression="brotli", write_statistics=False, store_schema=False)

kind = pa.fixed_shape_tensor(pa.int8(), [4, 2], permutation=[1, 0])
tensors = pa.ExtensionArray.from_storage(kind, pa.array([maze.T.flatten().tolist()], kind.storage_type))
halves = pa.array([[list(row) for row in maze.astype("f2")]], pa.list_(pa.list_(pa.float16())))
ids = pa.array([decimal.Decimal(17)], pa.decimal128(5, 0))
pq.write_table(pa.table({"id": ids, "level": pa.StructArray.from_arrays([tensors], ["cells"]), "halves": halves}), "tables/tensor.parquet")

FLIPPED = 0xA0000001
TILES = [1, 1, 1, 1, 1, 0, 0, 0, 2, 0, FLIPPED, 0, 0, 0, 0]
SOURCE = """<map orientation="orthogonal" width="5" height="3" tilewidth="16" tileheight="8" infinite="{infinite}">
 <tileset firstgid="1" source="parts/things.tsx"/>
 <tileset firstgid="9" name="centred" tilewidth="16" tileheight="8" objectalignment="center"><tile id="0" type="Player"/></tileset>
 <group name="Logic" offsetx="16"><group name="Inner" offsetx="-16">
  <layer name="Walls" width="5" height="3" visible="0">{data}</layer>
 </group></group>
 <objectgroup name="Actors" offsety="8">
  <object id="1" gid="9" x="8" y="4" width="16" height="8"/>
  <object id="2" template="parts/door.tx" x="32" y="8"><properties><property name="colour" value="blue"/></properties></object>
  <object id="3" name="Exit" x="80" y="0" width="16" height="16" rotation="90"/>
  <object id="4" type="Pit" x="48" y="16"><polygon points="0,0 -32,0 -32,-8"/></object>
 </objectgroup>
</map>"""
packed = struct.pack("<15I", *TILES)
csv = ",".join(map(str, TILES))
DATA = {
    "csv": f'<data encoding="csv">{csv}</data>',
    "elements": "<data>" + "".join(f'<tile gid="{gid}"/>' for gid in TILES) + "</data>",
    "base64": f'<data encoding="base64">{base64.b64encode(packed).decode()}</data>',
    "gzip": f'<data encoding="base64" compression="gzip">{base64.b64encode(gzip.compress(packed)).decode()}</data>',
    "infinite": f'<data encoding="csv"><chunk x="0" y="0" width="5" height="3">{csv}</chunk></data>',
}
os.chdir("tiled")
Path("parts").mkdir(exist_ok=True)
Path("parts/things.tsx").write_text("""<tileset name="things" tilewidth="16" tileheight="8">
 <tile id="0"/>
 <tile id="1" type="Key"/>
 <tile id="2" type="Door"><properties><property name="colour" value="red"/></properties></tile>
</tileset>
""")
Path("parts/door.tx").write_text("""<template>
 <tileset firstgid="1" source="things.tsx"/>
 <object gid="3" width="16" height="8"/>
</template>
""")
for name, data in DATA.items():
    Path("source.tmx").write_text(SOURCE.format(infinite=int(name == "infinite"), data=data))
    for form, ending in ("tmx", "tmx"), ("json", "tmj"):
        if name != "elements" or form == "tmx":
            subprocess.run(["tiled", "--export-map", form, "source.tmx", f"{name}.{ending}"], env=os.environ | {"QT_QPA_PLATFORM": "offscreen"}, check=True)
os.remove("source.tmx")
