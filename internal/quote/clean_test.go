package quote

import "testing"

func TestClean(t *testing.T) {
	for text, want := range map[string]string{
		"Привет, café 🚀":           "Привет, café 🚀",
		"a\tb\r\nc\u2028d\u0085e ": "a b  c d e",
		"\x1b[2J\u009b\x07":        "\ufffd[2J\ufffd\ufffd",
		"a\u202eb\u2066":           "a\ufffdb\ufffd",
		"שלום\u200f!":              "שלום\u200f!",
		"caf\xe9 \xcf\xf0":         "caf\ufffd \ufffd\ufffd",
		"a\u00a0\u3000":            "a",
	} {
		if got := Clean(text); got != want {
			t.Errorf("Clean(%q) = %q, want %q", text, got, want)
		}
	}
}
