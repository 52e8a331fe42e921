import os
import signal
import socket
import subprocess

import psutil
import pytest

from tests.support.service import BIN, Service, environment, is_running, wait_for
from tests.support.tui import on_a_terminal, run_tui, unused_address

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(os.name != "posix", reason="it needs a pseudo-terminal"),
]

LEAVE_FULL_SCREEN = b"\x1b[?1049l"


def start_losing(terminal):
    """Hard answers a corner with the centre, and then must block, so these moves are sure."""
    terminal.sees("Your turn (X)")
    terminal.child.send("1")
    terminal.sees("O takes the centre")
    terminal.click(" 2 ")
    terminal.sees("O takes the top right corner")


def test_a_game_by_key_and_mouse_against_the_built_in_service(tmp_path):
    folder = tmp_path / "mes données 100%?"
    with on_a_terminal(folder, "--difficulty", "HARD") as terminal:
        start_losing(terminal)
        terminal.child.send("9")
        terminal.sees("Computer wins", "Lost 1", "Built-in service")
        terminal.child.send("g")
        terminal.sees("Your games on the built-in service", "Lost    Hard")
        service, *searchers = terminal.descendants()
        terminal.child.send("q")
        assert terminal.exit_status() == 0
        assert LEAVE_FULL_SCREEN in terminal.output
        assert not is_running(service)
        wait_for(lambda: not any(map(is_running, searchers)))
    assert (folder / "games.sqlite3").exists()


@pytest.mark.parametrize("ending", ["ctrl-c", "SIGTERM", "SIGHUP", "kill", "close"])
def test_however_it_ends_the_game_is_kept_and_no_process_is_left(data_folder, ending):
    with on_a_terminal(data_folder, "--difficulty", "hard", "--pause", "0") as terminal:
        start_losing(terminal)
        processes = [psutil.Process(terminal.child.pid), *terminal.descendants()]
        if ending == "close":
            terminal.child.ptyproc.fileobj.close()
        elif ending == "kill":
            terminal.child.kill(signal.SIGKILL)
        else:
            if ending == "ctrl-c":
                terminal.child.send("\x03")
            else:
                terminal.child.kill(getattr(signal, ending))
            assert terminal.exit_status() == 0
            assert LEAVE_FULL_SCREEN in terminal.output
        wait_for(lambda: not any(map(is_running, processes)))
    with on_a_terminal(data_folder) as terminal:
        terminal.sees("Your unfinished game is back")


def test_a_closed_terminal_ends_it_even_if_no_signal_comes(data_folder):
    import pty

    ours, theirs = pty.openpty()  # not its controlling terminal, so it gets no SIGHUP
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    variables = environment(data_folder, TERM="xterm")
    with subprocess.Popen([BIN / "ttt-tui", "--two-players"], env=variables, **streams) as tui:
        os.close(theirs)
        wait_for(lambda: b"X to move" in os.read(ours, 65536))
        os.close(ours)
        try:
            assert tui.wait(30) == 0
        finally:
            tui.kill()


def test_bytes_that_are_no_text_and_no_key_are_ignored(data_folder):
    with on_a_terminal(data_folder, "--two-players") as terminal:
        terminal.sees("X to move")
        for stray in b"\x1b[MC\x85*", b"\xff\xfe", b"\x1b[99999999999u", b"\x1b[48;1:;;1;1t":
            terminal.child.send(stray)
        terminal.child.send(b"\xe95")
        terminal.sees("O to move")
        terminal.child.send("q")
        assert terminal.exit_status() == 0


def test_a_paste_of_ten_times_the_limit_ends_and_is_refused(data_folder, service_url):
    with on_a_terminal(data_folder, "--url", service_url) as terminal:
        terminal.sees("Your turn (X)")
        terminal.child.send("e")
        terminal.sees("Paste")
        terminal.child.send("p")
        terminal.sees("Paste a position")
        terminal.child.send(f"\x1b[200~{'h8 ' * 3_500_000}\x1b[201~")
        terminal.sees("h8 h8")
        terminal.child.send("\r")
        terminal.sees("1,048,576")


@pytest.mark.parametrize("command", ["export", "import"])
def test_a_transfer_that_is_cut_leaves_nothing_and_tells_the_truth(data_folder, tmp_path, command):
    (folder := tmp_path / "exports").mkdir()
    (file := folder / "games.jsonl").write_text("the last export")
    with socket.create_server(("127.0.0.1", 0)) as silent:
        arguments = [command, file, "--url", f"127.0.0.1:{silent.getsockname()[1]}"]
        with on_a_terminal(data_folder, *arguments) as terminal, silent.accept()[0]:
            terminal.child.kill(signal.SIGTERM)
            assert terminal.exit_status() == 1
    assert (list(folder.iterdir()), file.read_text()) == ([file], "the last export")
    assert (b"may all have been stored" in terminal.output) == (command == "import")


def test_a_game_outlasts_a_hung_service_and_a_killed_tui(data_folder, tmp_path):
    with Service(tmp_path / "service") as service:
        with on_a_terminal(data_folder, "--url", service.url, "--difficulty", "hard") as terminal:
            start_losing(terminal)
            terminal.child.send("7")
            terminal.sees("O takes the left edge")
            terminal.child.send("6")
            wait_for(lambda: "Your turn" in (shown := terminal.read()) and "blocks" not in shown)
            # Whichever square O took, the one that is left draws, and needs no service.
            last = "8" if " 8 " in terminal.read() else "9"
            service.process.send_signal(signal.SIGSTOP)
            terminal.child.send(last)
            terminal.sees("It's a draw", "Draw 1")
            terminal.child.kill(signal.SIGKILL)
        service.process.kill()
    with Service(tmp_path / "service", port=service.port):
        for _ in range(2):
            _, export, _ = run_tui(data_folder, "export", "-", TTT_URL=service.url)
            assert export.count('"result":"draw"') == 1


def test_a_double_click_does_not_reach_the_screen_beneath(data_folder):
    with on_a_terminal(data_folder, "--two-players") as terminal:
        terminal.sees("X to move")
        terminal.child.send("b")
        terminal.click("5×5", times=2)
        terminal.sees("5×5, 4 in a row")
        terminal.child.send("u")
        terminal.sees("There is no move to take back")


def test_a_dumb_terminal_gets_line_mode_and_ctrl_c_ends_it(data_folder):
    with unused_address() as url, on_a_terminal(data_folder, "--url", url, TERM="dumb") as terminal:
        terminal.sees("Difficulty:")
        terminal.child.sendintr()
        assert terminal.exit_status() == 0
        assert b"\x1b" not in terminal.output


@pytest.mark.skipif(not hasattr(psutil, "RLIMIT_FSIZE"), reason="it limits another process")
def test_a_game_says_so_when_the_system_really_refuses_to_write(data_folder, service_url):
    with on_a_terminal(data_folder, "--url", service_url) as terminal:
        terminal.sees("Your turn", "127.0.0.1")
        psutil.Process(terminal.child.pid).rlimit(psutil.RLIMIT_FSIZE, (0, 0))
        terminal.child.send("5")
        terminal.sees("Cannot save in", "Cannot save  n New")
        terminal.child.send("q")
        assert terminal.exit_status() == 0
