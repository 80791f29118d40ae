package job

import "testing"

func TestOnlyWhatASpreadsheetWouldRunIsGuarded(t *testing.T) {
	for want, texts := range map[bool][]string{
		true:  {"=1+1", "@.a", "-", "-1+1", "-1\n", "+A1", " =1", "\t1", "＝1", "'=1", "''@", "--1", "-1e"},
		false: {"", "'", "-1", "+2.5", "-.5e-3", "'-1", "0.1", "'a", "a=1"},
	} {
		for _, text := range texts {
			if NeedsGuard(text) != want {
				t.Errorf("%q: want %t", text, want)
			}
		}
	}
}

func FuzzTheGuardComesOff(f *testing.F) {
	for _, text := range []string{"@.a", "'@.a", "''=", "'", "'-1", "-1", "' ="} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		cell := text
		if NeedsGuard(text) {
			cell = "'" + text
		}
		if got := Unguard(cell); got != text {
			t.Errorf("%q reads back as %q", text, got)
		}
	})
}
