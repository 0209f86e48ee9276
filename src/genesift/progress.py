"""Shows how far a study is: a bar on a terminal or in a notebook, and occasional lines anywhere else.

The Snakefile imports this on hosts that have nothing but Snakemake, so it uses no library.
"""

import logging
import shutil
import sys
import threading
import time

_BAR_WIDTH = 24
_SECONDS_BETWEEN_LINES = 20


class Progress(logging.Handler):
    """As a handler, it shows a logger's warnings above the bar."""

    def __init__(self, is_shown: bool = True) -> None:
        super().__init__(logging.WARNING)
        self._is_shown = is_shown
        self._redraws = sys.stderr.isatty() or "ipykernel" in sys.modules
        self._start = self._last_line = time.monotonic()
        self._bar = ""
        self._lock = threading.Lock()

    def update(self, share: float, activity: str) -> None:
        now = time.monotonic()
        minutes, seconds = divmod(int(now - self._start), 60)
        text = f"{share:4.0%}  {minutes}:{seconds:02}  {activity}"
        if self._redraws:
            filled = round(share * _BAR_WIDTH)
            bar = f"[{'#' * filled:.<{_BAR_WIDTH}}] {text}"
            self._write("", bar[: shutil.get_terminal_size().columns - 1])
        elif now - self._last_line >= _SECONDS_BETWEEN_LINES:
            self._last_line = now
            self.say(text)

    def say(self, message: str) -> None:
        """A line above the bar."""
        self._write(message + "\n", self._bar)

    def emit(self, record: logging.LogRecord) -> None:
        self.say(f"Warning: {record.getMessage()}")

    def close(self) -> None:
        super().close()
        self._write("", "")

    def _write(self, lines: str, bar: str) -> None:
        if self._is_shown:
            with self._lock:
                erasure = f"\r{' ' * len(self._bar)}\r" if self._bar else ""
                print(erasure + lines + bar, end="", file=sys.stderr, flush=True)
                self._bar = bar
