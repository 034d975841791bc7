import gc
import os


def run() -> None:
    try:
        gc.set_threshold(300_000, 30)  # imports and engines make many small objects, and few cycles
        from mlverify.cli.process import run_and_exit

        run_and_exit()
    except BaseException as error:
        # Python wraps a Ctrl-C that strikes while a class is being made.
        if isinstance(error, KeyboardInterrupt) or isinstance(error.__cause__, KeyboardInterrupt):
            os._exit(3)
        raise


if __name__ == "__main__":
    run()
