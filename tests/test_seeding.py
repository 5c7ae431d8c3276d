import hypothesis


def test_a_property_test_tries_the_same_examples_on_every_run():
    assert hypothesis.settings(max_examples=5).derandomize
