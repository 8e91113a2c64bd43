def test_an_operation_can_be_watched_and_restarted(command):
    script = "watch ek", "run", "delete", "continue", "start", "assert cycles == 0", "print/1u ek"
    pairs = (word for line in script for word in ("-ex", line))
    done = command("debug", "--alg=ML-KEM-512", "--operation=keygen", "--batch", *pairs)
    assert (done.status, done.stderr) == (0, "")
    assert "Written by" in done.stdout
    assert "The program ended after" in done.stdout
    assert done.stdout.endswith("<ek>: ??????????\n")
