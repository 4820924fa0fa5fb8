"""The entry point. It imports nothing until it can catch a Ctrl-C."""

import sys


def main() -> None:
    try:
        from flashquiz.cli import app

        app.main()
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
