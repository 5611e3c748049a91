"""Validates documents against their JSON Schemas: validate_with_schemas.py SCHEMAS FOLDER..."""

import json
import sys
from pathlib import Path

import jsonschema


def main(schemas, *folders):
    failures = checked = 0
    for source in sorted(Path(schemas).glob("*.schema.json")):
        kind = source.name.split(".")[0]
        pattern = f"sandtable-{kind}.json" if kind in ("debug", "project") else f"*.{kind}.json"
        files = [file for folder in folders for file in Path(folder).rglob(pattern)]
        if not files:
            continue
        schema = json.loads(source.read_text(encoding="utf-8"))
        jsonschema.Draft202012Validator.check_schema(schema)
        resolver = jsonschema.RefResolver(source.resolve().as_uri(), schema)
        validator = jsonschema.Draft202012Validator(schema, resolver=resolver)
        for file in files:
            checked += 1
            for error in validator.iter_errors(json.loads(file.read_text(encoding="utf-8"))):
                failures += 1
                print(f"{file}: {error.json_path}: {error.message}")
    return 1 if failures or not checked else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
