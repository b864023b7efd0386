"""Where the `brain` command starts."""

import gc


def main() -> None:
    # Looking for cycles as often as Python would slows a short command, and its imports most of all.
    gc.set_threshold(100_000)
    from secondbrain.frontends import cli

    cli.main()


if __name__ == "__main__":
    main()
