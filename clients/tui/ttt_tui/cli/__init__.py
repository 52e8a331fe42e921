"""The `ttt-tui` command. Each of its parts imports what a game does not need only when it runs."""

import gc

gc.disable()  # imports leave next to no garbage, and looking for it would delay the first frame
try:
    from ttt_tui.cli import history, learning, rooms
    from ttt_tui.cli.play import main
finally:
    gc.freeze()
    gc.enable()

for _command in (
    rooms.host_room,
    rooms.join_room,
    learning.study,
    learning.solve_puzzles,
    learning.review_game,
    history.export_history,
    history.import_history,
    history.print_key,
):
    main.add_command(_command)

__all__ = ["main"]
