from sw.otbn.crypto.consttime.annotations import DOCUMENT, table


def test_the_docs_list_every_annotation():
    assert "`mlkem/keygen.inc`" in table()
    assert f"\n\n{table()}\n" in DOCUMENT.read_text("utf-8"), (
        "run ./bazelw run //docs:update_annotations"
    )
