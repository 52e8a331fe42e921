"""What programs can rely on, apart from the HTTP API: commands, flags and Python names.

Run as a script, it prints the surface of whichever ttt is installed, to freeze at a release.
"""

import dataclasses
import enum
import inspect
import json
from importlib.metadata import distribution

import click

import ttt_shared


def commands():
    """Each command, with what each of its flags and arguments takes."""
    found = {}
    for script in distribution("ttt").entry_points.select(group="console_scripts"):
        if not isinstance(command := script.load(), click.Command):
            continue  # pbrain-ttt, whose one flag its own tests hold
        found[script.name] = _parameters(command)
        for name, subcommand in getattr(command, "commands", {}).items():
            found[f"{script.name} {name}"] = _parameters(subcommand)
    return found


def _parameters(command):
    found = {}
    for parameter in command.get_params(click.Context(command, **command.context_settings)):
        for flag in parameter.opts:
            found[flag] = {
                "is_flag": getattr(parameter, "is_flag", False),
                "required": parameter.required,
                "variable": parameter.envvar,
                "choices": sorted(map(str, getattr(parameter.type, "choices", ()))),
            }
    return found


def python_names():
    """Each public name and attribute, with its bases, value or parameters."""
    found = {}
    for name in ttt_shared.__all__:
        thing = getattr(ttt_shared, name)
        found[name] = _describe(thing)
        if isinstance(thing, type):
            fields = dataclasses.fields(thing) if dataclasses.is_dataclass(thing) else ()
            for member in {*vars(thing), *getattr(thing, "__members__", ())}:
                if not member.startswith("_"):
                    is_field = member in {field.name for field in fields}
                    found[f"{name}.{member}"] = (
                        {} if is_field else _describe(getattr(thing, member))
                    )
    return found


def _describe(thing):
    described = {}
    if isinstance(thing, type):
        bases = [base.__name__ for base in thing.__mro__]
        described["bases"] = [name for name in bases if name in {*ttt_shared.__all__, *_BUILT_IN}]
    if inspect.isroutine(thing) or (isinstance(thing, type) and dataclasses.is_dataclass(thing)):
        described["parameters"] = [
            str(parameter.replace(annotation=parameter.empty)) + f" ({parameter.kind.description})"
            for parameter in inspect.signature(thing).parameters.values()
        ]
    elif isinstance(thing, enum.Enum | ttt_shared.Shape):
        described["value"] = str(thing)
    return described


_BUILT_IN = ("ValueError", "str", "Enum")

if __name__ == "__main__":
    print(json.dumps({"commands": commands(), "python": python_names()}, indent=1, sort_keys=True))
