"""The registers: options, errors, interrupts and alerts."""

import kmac_bench
import pytest

from hw.ip.kmac.dv.tests import drivers as d

KEYED = d.KMAC_EN | d.EDN_MODE | d.ENTROPY_READY


def swap_words(data):
    return b"".join(data[at : at + 4][::-1] for at in range(0, len(data), 4))


def test_reset_values(bench):
    values = {at: bench.read(at) for at in range(0, d.ERR_CODE + 4, 4)}
    assert {at: value for at, value in values.items() if value} == {0x10: 1, 0x1C: 0x4001}


def test_what_reads_back(bench, software):
    for address in (d.INTR_ENABLE, *range(d.ENTROPY_PERIOD, d.ERR_CODE + 4, 4), d.CFG):
        software.shadowed(address, 0xFFFFFFFF)
    values = {at: bench.read(at) for at in range(d.ENTROPY_PERIOD, d.ERR_CODE, 4)}
    assert {at: value for at, value in values.items() if value} == {
        d.ENTROPY_PERIOD: 0xFFFF03FF,
        d.THRESHOLD: 0x3FF,
        **dict.fromkeys(range(d.PREFIX, d.ERR_CODE, 4), 0xFFFFFFFF),
    }
    assert (bench.read(d.INTR_ENABLE), bench.read(d.CFG)) == (7, 0x051B133F)


def test_bus_errors(bench):
    for address in (0xE4, 0x3FC, 0x600, d.MSG_FIFO):
        with pytest.raises(RuntimeError, match="read refused"):
            bench.read(address)
    for address, size in ((0xE4, 4), (d.STATE_SHARE0, 4), (0x7FC, 4), (d.PREFIX, 2)):
        with pytest.raises(RuntimeError, match="write refused"):
            bench.write(address, 1, size)
    assert bench.read(d.PREFIX) == 0


def test_endianness(bench, software):
    software.configure(d.SHA3, 256, d.MSG_ENDIANNESS | d.STATE_ENDIANNESS)
    software.command(d.START)
    for piece in (b"abcd", b"ef", b"g", b"hijk"):
        bench.write(d.MSG_FIFO, int.from_bytes(piece, "big"), len(piece))
    software.command(d.PROCESS)
    software.wait_for(d.Status.SQUEEZE)
    assert swap_words(software.squeeze(32)) == d.reference("sha3_256", b"abcdefghijk")


def test_the_state_shows_only_while_squeezing(software):
    software.configure(d.SHAKE, 128)
    software.command(d.START)
    software.append(b"x" * 200)
    assert software.load(d.STATE_SHARE0, 0x200) == bytes(0x200)
    software.command(d.PROCESS)
    software.wait_for(d.Status.SQUEEZE)
    state = software.state(256)
    assert (any(state[192:200]), any(state[200:])) == (True, False)
    software.command(d.DONE)
    assert software.load(d.STATE_SHARE0, 0x200) == bytes(0x200)


def test_the_capacity_stays_hidden_under_a_sideloaded_key(bench, software, random):
    bench.sideload(True, random.randbytes(64))
    software.configure(d.CSHAKE, 256, KEYED | d.SIDELOAD)
    software.absorb(b"")
    for share in (d.STATE_SHARE0, d.STATE_SHARE1):
        assert software.load(share + 136, 64) == bytes(64)
    assert any(software.state(136)[128:])


def test_the_bus_waits_for_a_full_queue(random):
    bench = kmac_bench.Masked(0, entropy_chance=0)  # No seed, so nothing is absorbed.
    software = d.Software(bench, random)
    software.configure(d.SHA3, 256)
    software.command(d.START)
    message = random.randbytes(200)
    software.append(message[:100])
    assert software.status() == d.Status.ABSORB | d.Status.FIFO_FULL | 12 << 8
    bench.entropy_chance = 0.05
    software.append(message[100:])
    software.command(d.PROCESS)
    software.wait_for(d.Status.SQUEEZE)
    assert software.squeeze(32) == d.reference("sha3_256", message)


def test_configuration_is_locked_during_a_hash(bench, software):
    software.configure(d.SHA3, 256)
    before = bench.read(d.CFG)
    software.command(d.START)
    software.configure(d.SHAKE, 128)
    software.shadowed(d.THRESHOLD, 5)
    bench.write(d.PREFIX, 1)
    assert [bench.read(at) for at in (d.CFG_REGWEN, d.CFG, d.THRESHOLD, d.PREFIX)] == [
        0,
        before,
        0,
        0,
    ]


@pytest.mark.parametrize("address", [d.CFG, d.THRESHOLD])
def test_shadowed_registers(bench, software, address):
    bench.write(address, 2)
    assert bench.read(address) == 0  # And the read forgets the write.
    bench.write(address, 4)
    bench.write(address, 6)
    bench.idle(20)
    assert (bench.read(address), bench.alerts) == (0, [1, 0])
    assert software.status() & d.Status.UPDATE_ERROR
    software.shadowed(address, 6)
    assert bench.read(address) == 6
    assert not software.status() & d.Status.UPDATE_ERROR


def test_commands_out_of_order_are_ignored(bench, software):
    def refuses(*commands):
        for command in commands:
            software.command(command)
            assert bench.read(d.ERR_CODE) == d.Error.COMMAND_ORDER << 24 | command
            software.command(d.ERR_PROCESSED)

    software.configure(d.SHA3, 256)
    refuses(d.PROCESS, d.RUN, d.DONE, 0x3F)
    software.append(b"early")
    assert software.take_error() == d.Error.FIFO_OUT_OF_TURN
    software.command(d.START)
    software.append(b"abc")
    refuses(d.START, d.RUN, d.DONE)
    software.command(d.PROCESS)
    software.append(b"late")
    assert software.take_error() == d.Error.FIFO_OUT_OF_TURN
    software.wait_for(d.Status.SQUEEZE)
    refuses(d.START, d.PROCESS)
    assert software.squeeze(32) == d.reference("sha3_256", b"abc")
    assert software.take_error() == d.Error.NONE


@pytest.mark.parametrize(
    ("mode", "strength", "flags", "error", "starts"),
    [
        (d.SHA3, 128, 0, d.Error.MODE_STRENGTH, False),
        (1, 256, 0, d.Error.MODE_STRENGTH, False),
        (d.SHAKE, 512, 0, d.Error.MODE_STRENGTH, False),
        (d.SHAKE, 512, d.EN_UNSUPPORTED, d.Error.MODE_STRENGTH, True),
        (d.CSHAKE, 128, KEYED | d.SIDELOAD, d.Error.KEY_INVALID, False),
        (d.CSHAKE, 128, KEYED, d.Error.FUNCTION_NAME, True),
    ],
)
def test_errors_at_the_start(software, mode, strength, flags, error, starts):
    software.configure(mode, strength, flags)
    software.set_prefix(b"KMAD", b"")
    software.command(d.START)
    assert (software.take_error(), bool(software.status() & d.Status.ABSORB)) == (error, starts)


def test_a_sideloaded_key_that_goes_away_ends_the_hash(bench, software):
    bench.sideload(True, bytes(64))
    software.configure(d.CSHAKE, 128, KEYED | d.SIDELOAD)
    software.set_prefix(b"KMAC", b"")
    software.command(d.START)
    bench.sideload(False, bytes(64))
    software.wait_for(d.Status.IDLE)
    assert software.take_error() == d.Error.KEY_INVALID
    assert software.hash("sha3_256", b"abc", 32) == d.reference("sha3_256", b"abc")


def test_interrupts(bench, software):
    def lines():
        bench.idle(2)
        return bench.interrupts

    software.configure(d.SHA3, 256)
    software.command(d.START)
    assert (bench.read(d.INTR_STATE), lines()) == (2, 0)
    bench.write(d.INTR_ENABLE, 7)
    bench.write(d.INTR_STATE, 7)
    assert lines() == 2
    software.command(d.PROCESS)
    software.wait_for(d.Status.SQUEEZE)
    assert lines() == 1
    software.command(d.START)
    assert lines() == 5
    bench.write(d.INTR_STATE, 1)
    assert lines() == 4
    bench.write(d.INTR_TEST, 3)
    assert lines() == 7
    bench.write(d.INTR_STATE, 7)
    assert lines() == 2
    bench.write(d.INTR_TEST, 0)
    assert lines() == 0


def test_alert_test(bench, software):
    for value, alerts in ((1, [1, 0]), (2, [1, 1])):
        bench.write(d.ALERT_TEST, value)
        bench.idle(50)
        assert bench.alerts == alerts
    assert software.status() & d.Status.IDLE
