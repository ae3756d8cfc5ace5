package lifetest

import (
	"errors"
	"math/big"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
)

// Program returns the path of an outside program. Without it the test is
// skipped, or in CI fails, naming the Debian package to install.
func Program(t testing.TB, name, debianPackage string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err == nil {
		return path
	}
	stop := t.Skipf
	if os.Getenv("CI") != "" {
		stop = t.Fatalf
	}
	stop("%s is not on PATH: install Debian's %s", name, debianPackage)
	return ""
}

// Data returns the path of a file in the outside pattern collections, whose
// folder LIFE_TEST_DATA names. Without it the test is skipped.
func Data(t testing.TB, name string) string {
	t.Helper()
	folder := os.Getenv("LIFE_TEST_DATA")
	if folder == "" {
		t.Skipf("LIFE_TEST_DATA is unset: it names the folder that holds %s", name)
	}
	path := filepath.Join(folder, filepath.FromSlash(name))
	if _, err := os.Stat(path); err != nil {
		t.Skip(err)
	}
	return path
}

// InGolly has bgolly run a file to a generation, and returns the path of the
// result: macrocell, since Golly's RLE has no position. The flags default to -h.
// With "-a", "QuickLife" the result is RLE, since that algorithm cannot write macrocell.
func InGolly(t testing.TB, path string, generation *big.Int, flags ...string) string {
	t.Helper()
	result := filepath.Join(t.TempDir(), "result.mc")
	if flags == nil {
		flags = []string{"-h"}
	} else if slices.Contains(flags, "QuickLife") {
		result = filepath.Join(t.TempDir(), "result.rle")
	}
	flags = append(flags, "-q", "-q", "-m", generation.String(), "-o", result, path)
	output, err := exec.CommandContext(t.Context(), Program(t, "bgolly", "golly"), flags...).CombinedOutput()
	if _, statErr := os.Stat(result); err != nil || statErr != nil { // bgolly exits with 0 even on a file that it cannot read
		t.Fatalf("bgolly: %v\n%s", errors.Join(err, statErr), output)
	}
	return result
}

// GollyPatterns returns the folder of Golly's pattern collection, or skips the test.
func GollyPatterns(t testing.TB) string {
	t.Helper()
	folder := filepath.Join(filepath.Dir(Program(t, "bgolly", "golly")), "..", "share", "golly", "Patterns")
	if _, err := os.Stat(folder); err != nil {
		t.Skip(err)
	}
	return folder
}
