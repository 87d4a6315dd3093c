#!/usr/bin/python3
"""Tests of when the surface check lets a recorded line go."""

import sys
import tempfile
import unittest
from pathlib import Path

sys.dont_write_bytecode = True
from record import compare, name_of, names_with_steps  # noqa: E402

OLD = "BakeOptions::relief #14: float = 0"
NEW = "BakeOptions::relief #14: float = 0.1F"


def changelog(*rows: str) -> str:
    table = "\n".join(["| what changed | what to do |", "|---|---|", *rows])
    return f"## Next\n\n### Changes to act on\n\n{table}\n\n### New\n\n- Something.\n"


def step(name: str) -> str:
    return changelog(f"| `{name}` has changed. | Do this. |")


class Record(unittest.TestCase):
    def passes(self, surface: str, before: set[str], after: set[str], text: str, should_record: bool = True) -> bool:
        """Also leaves what was said in `self.said`, and the record's lines in `self.recorded`."""
        with tempfile.TemporaryDirectory() as folder:
            record = Path(folder) / f"{surface}.txt"
            record.write_text("".join(f"{line}\n" for line in before))
            is_well, messages = compare(record, after, names_with_steps(text), should_record)
            self.said = "\n".join(messages)
            self.recorded = set(record.read_text().splitlines())
        return is_well

    def test_a_change_with_no_step_fails_says_what_to_write_and_stays_in_the_record(self) -> None:
        self.assertFalse(self.passes("cpp", {OLD}, {NEW}, changelog()))
        self.assertIn("CHANGELOG.md, with `BakeOptions::relief` in its first column", self.said)
        self.assertIn(OLD, self.recorded)

    def test_a_change_with_a_step_passes_once_it_is_recorded(self) -> None:
        self.assertFalse(self.passes("cpp", {OLD}, {NEW}, step("BakeOptions::relief"), should_record=False))
        self.assertEqual(self.recorded, {OLD})
        self.assertTrue(self.passes("cpp", {OLD}, {NEW}, step("BakeOptions::relief")))
        self.assertEqual(self.recorded, {NEW})

    def test_a_removal_with_a_step_passes(self) -> None:
        self.assertTrue(self.passes("cpp", {"stone() -> BakeOptions"}, set(), step("stone()"), should_record=False))

    def test_other_mentions_are_no_step(self) -> None:
        for text in [
            step("relief"),
            step("BakeOptions"),
            step("BakeOptions::relief_scale"),
            changelog("| `BakeOptions::relief` has changed. | |"),
            changelog("| Something else has changed. | Set `BakeOptions::relief`. |"),
            changelog() + "| `BakeOptions::relief` is under another heading. | Do this. |\n",
            changelog() + step("BakeOptions::relief"),
            "## Next\n\nNothing yet.\n\n" + step("BakeOptions::relief"),
        ]:
            with self.subTest(text):
                self.assertFalse(self.passes("cpp", {OLD, "BakeOptions: type"}, {"BakeOptions: type"}, text))

    def test_a_step_for_a_type_that_is_gone_stands_for_its_members_and_uses(self) -> None:
        before = {"Plug: type", "Plug::volume #1: float", "throw(const Plug &) -> void"}
        after = {line.replace("Plug", "Core") for line in before}
        self.assertTrue(self.passes("cpp", before, after, step("Plug")))
        self.assertFalse(self.passes("cpp", before | {"Plugs: type"}, after, step("Plug")))

    def test_a_step_lets_c_rename_a_field_or_a_constant(self) -> None:
        for old, new in [("sunder_cut::flare #3: float", "sunder_cut::taper #3: float"),
                         ("SUNDER_CUT_BORE = 1", "SUNDER_CUT_HOLE = 1")]:
            self.assertFalse(self.passes("c", {old}, {new}, changelog()))
            self.assertTrue(self.passes("c", {old}, {new}, step(name_of("c", old))))

    def test_no_step_lets_the_c_abi_break(self) -> None:
        for old, new in [("sunder_cut::flare #3: float", "sunder_cut::flare #4: float"),
                         ("sunder_cut::flare #3: float", "sunder_cut::flare #3: double"),
                         ("SUNDER_CUT_BORE = 1", "SUNDER_CUT_BORE = 2"),
                         ("sunder_version() -> const char *", "sunder_release() -> const char *")]:
            with self.subTest(new):
                self.assertFalse(self.passes("c", {old}, {new}, step(name_of("c", old))))
                self.assertIn("Built C programs need it", self.said)

    def test_each_kind_of_line_has_the_name_that_a_user_would_search_for(self) -> None:
        for surface, line, name in [
            ("cpp", "Asset::ejecta(std::vector<Plug> &) const -> void", "Asset::ejecta"),
            ("cpp", "Role::solid = 1", "Role::solid"),
            ("cpp", "LiveBond is a Bond", "LiveBond"),
            ("cpp", "#include <sunder/plug.hpp>", "sunder/plug.hpp"),
            ("c", "#define SUNDER_NONE 0xFFFFFFFFU", "SUNDER_NONE"),
            ("typescript", "sunder-js/three SubjectOptions.relief?: number", "SubjectOptions.relief"),
            ("typescript", "sunder-js Asset, static load(bytes: Bytes): Asset", "Asset.load"),
            ("commands", "sunder bake --up", "--up"),
            ("commands", "script: .events[].burst.radius", "events[].burst.radius"),
            ("cmake", "target sunder::io", "sunder::io"),
        ]:
            self.assertEqual(name_of(surface, line), name)


if __name__ == "__main__":
    unittest.main()
