import pytest
from reggen import c_header, parse, sv_package

EXAMPLE = """
- name: cfg
  offset: 0x14
  doc: Settings.
  reset: 0x2
  fields: {enable: 0, mode: {bits: [5, 4], values: {very_slow: 3}}}
- {name: key, offset: 0x30, words: 16, doc: The key.}
"""


def test_the_header():
    lines = [line.split() for line in c_header("uart", parse(EXAMPLE))]
    assert {line[1]: line[2] for line in lines if line[0] == "#define"} == {
        "UART_CFG_REG_OFFSET": "0x14u",
        "UART_CFG_REG_RESVAL": "0x2u",
        "UART_CFG_ENABLE_BIT": "0x0u",
        "UART_CFG_MODE_OFFSET": "0x4u",
        "UART_CFG_MODE_MASK": "0x3u",
        "UART_CFG_MODE_VERY_SLOW": "0x3u",
        "UART_KEY_REG_OFFSET": "0x30u",
        "UART_KEY_REG_RESVAL": "0x0u",
        "UART_KEY_WORDS": "0x10u",
    }


def test_the_package_pads_a_struct_to_32_bits():
    package = "\n".join(sv_package("uart", parse(EXAMPLE)))
    assert "{logic [25:0] reserved6; logic [1:0] mode; logic [2:0] reserved1; logic en" in package
    assert "typedef enum logic [1:0] {CfgModeVerySlow = 2'h3} cfg_mode_e;" in package
    assert "KeyOffset = 'h30;" in package


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("enable: 0", "enable: 4", "overlaps"),
        ("enable: 0", "enable: 32", "bad bits"),
        ("very_slow: 3", "very_slow: 4", "does not fit"),
        ("0x30", "0x14", "does not lie above"),
        ("0x30", "0x32", "multiple of 4"),
    ],
)
def test_mistakes(old, new, complaint):
    with pytest.raises(ValueError, match=complaint):
        parse(EXAMPLE.replace(old, new))
