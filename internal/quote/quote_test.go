package quote

import "testing"

func TestControls(t *testing.T) {
	for text, want := range map[string]string{
		"Привет, 世界\tand a tab": "Привет, 世界\tand a tab",
		"two\nlines\u2028":      `two\nlines\u2028`,
		"\x1b[2J\u009b":         `\x1b[2J\u009b`,
		"a\u202eb":              `a\u202eb`,
	} {
		if got := Controls(text); got != want {
			t.Errorf("Controls(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestArgument(t *testing.T) {
	for text, want := range map[string]string{
		"seed_1.a-b": "seed_1.a-b",
		"":           "''",
		"$HOME x":    "'$HOME x'",
		"it's":       `'it'\''s'`,
		"-n":         "-- -n",
		"-a b":       "-- '-a b'",
	} {
		if got := Argument(text); got != want {
			t.Errorf("Argument(%q) = %s, want %s", text, got, want)
		}
	}
}
