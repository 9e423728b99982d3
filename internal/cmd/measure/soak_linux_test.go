package main

import (
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"testing"
	"time"
)

// buildProgram passes the race detector on, so that a race in the server fails its exit.
func buildProgram(t *testing.T) string {
	t.Helper()
	if testing.Short() {
		t.Skip("this test builds the program")
	}
	binary, race := filepath.Join(t.TempDir(), "ed-agent"), "-race=false"
	if info, ok := debug.ReadBuildInfo(); ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		race = "-race"
	}
	if out, err := exec.CommandContext(t.Context(), "go", "build", race, "-o", binary, "../../../cmd/ed-agent").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	return binary
}

func TestTheBuiltProgram(t *testing.T) {
	binary := buildProgram(t)
	t.Run("serves clients, hooks and the dashboard at once", func(t *testing.T) {
		if err := inSoak(t.Context(), binary, t.Output(), func(k *soak) error { return k.load(2 * time.Second) }); err != nil {
			t.Error(err)
		}
	})
	t.Run("has no tool that scale leaves out", func(t *testing.T) {
		if err := inSandbox(t.Context(), binary, (*sandbox).checkEveryToolIsCovered); err != nil {
			t.Error(err)
		}
	})
}
