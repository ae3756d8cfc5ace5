package kernel_test

import (
	"testing"

	"github.com/boundless-life/life/internal/engine/kernel"
)

// The other tests cover only the kernels that this CPU has, so .ci/run prints this test's line.
func TestSomeKernelRuns(t *testing.T) {
	name, err := kernel.Name()
	if err != nil {
		t.Fatal(err)
	}
	t.Logf("kernels that this CPU runs: %v; the engines use %s", kernel.Names(), name)
}
