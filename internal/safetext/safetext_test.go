package safetext

import "testing"

func TestCleanAndEscape(t *testing.T) {
	for _, c := range []struct{ text, clean, escaped string }{
		{"Привет, 世界", "Привет, 世界", "Привет, 世界"},
		{"a\tb\r\nc \n", "a b  c", "a\tb\\r\\nc \\n"},
		{"\x1b[2J\x7f\u009b", "\ufffd[2J\ufffd\ufffd", `\x1b[2J\x7f\u009b`},
		{"a\u0085b\u2028c\u2029d", "a b c d", `a\u0085b\u2028c\u2029d`},
		{"a\u202eb\u2066", "a\ufffdb\ufffd", `a\u202eb\u2066`},
		{"שלום\u200f!", "שלום\u200f!", "שלום\u200f!"},
		{"caf\xe9", "caf\ufffd", "caf\ufffd"},
	} {
		if got := Clean(c.text); got != c.clean {
			t.Errorf("Clean(%q) = %q, want %q", c.text, got, c.clean)
		}
		if got := Escape(c.text); got != c.escaped {
			t.Errorf("Escape(%q) = %q, want %q", c.text, got, c.escaped)
		}
	}
}
