package main

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"github.com/boundless-life/life"
)

// release is set by the linker in a release build.
var release string

// version returns the release's version, or else the module version that Go recorded in this build.
func version() string {
	if release != "" {
		return release
	}
	info, ok := debug.ReadBuildInfo()
	if ok && strings.HasPrefix(info.Main.Version, "v") {
		return info.Main.Version[1:]
	}
	return "0.0.0-devel"
}

func versionCommand(*common) *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Print the version, and the kernel in use",
		Long: `Print the version, and the kernel in use. That is the fastest which this CPU can
run, unless LIFE_KERNEL is go, avx2, avx512 or neon.`,
		RunE: func(*cobra.Command, []string) error { return printVersion() },
	}
}

func printVersion() error {
	name, err := life.Kernel()
	if err != nil {
		return err
	}
	_, err = fmt.Printf("life %s, %s/%s, kernel %s\n", version(), runtime.GOOS, runtime.GOARCH, name)
	return err
}
