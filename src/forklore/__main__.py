import sys


def main() -> None:
    if "hook" in sys.argv:
        from forklore.agent.clock import quick_answer

        if quick_answer(sys.argv[1:]):
            return
    from forklore import cli  # late: the hook of each prompt has no time for it

    cli.main()


if __name__ == "__main__":
    main()
