from forklore.cli.build import build_command

build_command(prog_name="python build.py")
