import gc


def run() -> None:
    gc.set_threshold(100_000)  # imports and engines make many small objects, and few cycles
    from mlverify.cli.process import run_and_exit

    run_and_exit()


if __name__ == "__main__":
    run()
