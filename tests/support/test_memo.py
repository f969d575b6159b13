from types import SimpleNamespace as Record

from upcard.support.memo import by_fields_read, forget


def test_a_result_is_shared_by_records_that_agree_on_what_was_read():
    calls = []

    @by_fields_read
    def inner(record):
        calls.append(record)
        return record.first or record.second

    outer = by_fields_read(lambda record, more: inner(record) + more)
    assert [outer(Record(first=1, second=each, third=each), 10) for each in (2, 3)] == [11, 11]
    assert len(calls) == 1
    # The second field is read only now, and from here on it tells records apart.
    assert [outer(Record(first=0, second=each), 10) for each in (2, 3, 2)] == [12, 13, 12]
    assert len(calls) == 3
    forget()
    assert outer(Record(first=0, second=2), 10) == 12
    assert len(calls) == 4
