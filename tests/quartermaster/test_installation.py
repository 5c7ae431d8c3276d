from quartermaster.installation import collect_static


def test_static_files_are_collected_again_only_after_a_change(settings, tmp_path):
    source, collected = tmp_path / "source" / "look.css", tmp_path / "collected" / "look.css"
    settings.STATICFILES_FINDERS = ["django.contrib.staticfiles.finders.FileSystemFinder"]
    settings.STATICFILES_DIRS = [source.parent]
    settings.STATIC_ROOT = collected.parent
    source.parent.mkdir()
    source.write_text("first")
    collect_static()

    collected.write_text("left alone")
    collect_static()
    assert collected.read_text() == "left alone"

    source.write_text("second")
    collect_static()
    assert collected.read_text() == "second"
