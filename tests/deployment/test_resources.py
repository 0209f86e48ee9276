import numpy as np

from genesift.workflow.resources import memory_mb, minutes


def sparse_file(path, megabytes):
    path.parent.mkdir(exist_ok=True)
    with path.open("wb") as file:
        file.truncate(megabytes * 10**6)
    return path


def test_requests_follow_the_data_and_double_on_a_retry(tmp_path):
    absent = [tmp_path / "not loaded yet"]
    large = [sparse_file(tmp_path / "dataset/values.npy", 800).parent]
    for resource in (memory_mb, minutes(3, lambda wildcards: 30)):
        assert 0 < 3 * resource(None, absent, 1) < resource(None, large, 1)
        asked = [resource(None, large, attempt) for attempt in (1, 2, 3)]
        assert np.array_equal(asked, asked[0] * np.array([1, 2, 4]))


def test_a_compressed_file_needs_more_memory_to_load(tmp_path):
    plain, packed = (memory_mb(None, [sparse_file(tmp_path / name, 50)], 1) for name in ("x.csv", "x.csv.gz"))
    assert memory_mb(None, [], 1) < plain < packed
