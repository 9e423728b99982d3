package tools

import (
	"errors"
	"fmt"

	"github.com/edagent/ed-agent/internal/certificate"
	"github.com/edagent/ed-agent/internal/english"
	"github.com/edagent/ed-agent/internal/outdir"
	"github.com/edagent/ed-agent/memory"
	"github.com/edagent/ed-agent/pipeline"
)

// An outFolder is a folder of artifacts, and the run that last wrote there.
type outFolder struct {
	RunID string       `json:"runId"`
	Owned outdir.Owned `json:"owned"`
}

var (
	// outFolders is keyed by absolute path, and runFolders maps a run to that key.
	outFolders = memory.NewTable[outFolder]("out-folders")
	runFolders = memory.NewTable[string]("run-folders")
)

// render makes every file of the run, its certificate last.
func (d *driver) render() {
	d.files = d.run.Artifacts()
	d.files = append(d.files, pipeline.Artifact{Name: certificate.FileName, Text: certificate.OfRun(d.run, d.files).Text()})
}

// writeArtifacts writes the run's files to dir. With no dir, a run that has
// moved refreshes the folder it was last written to, so that no certificate there outlives its truth.
func (d *driver) writeArtifacts(dir string) (written string, err error) {
	if dir != "" {
		dir = d.env.Access.Absolute(dir)
	} else if dir, err = d.lastFolder(); dir == "" {
		return "", err
	}
	files := map[string]string{}
	for _, a := range d.files {
		files[a.Name] = a.Text
	}
	var left []string
	var writeErr error
	err = d.env.store().Update(d.ctx, func(tx *memory.Tx) error {
		// What was written before a failure is still ours, so the record is committed either way.
		left, writeErr = writeFolder(tx, dir, dir, d.run.ID, files)
		return runFolders.Put(tx, d.run.ID, dir)
	})
	if len(left) > 0 {
		d.warn(fmt.Sprintf("In %s, these are not ours or were edited, and were left alone: %s. Use another --out, or `ed-agent show %s FILE`.", dir, english.List(left), d.run.ID))
	}
	return dir, errors.Join(err, writeErr)
}

// lastFolder returns the folder that holds an earlier state of this run, or "".
func (d *driver) lastFolder() (dir string, err error) {
	if len(d.run.Events()) == len(d.loaded.Events()) {
		return "", nil
	}
	err = d.env.store().View(d.ctx, func(tx *memory.Tx) error {
		last, found, err := runFolders.Get(tx, d.run.ID)
		if !found {
			return err
		}
		folder, _, err := outFolders.Get(tx, last)
		if folder.RunID == d.run.ID {
			dir = last
		}
		return err
	})
	return dir, err
}

// writeFolder writes files for the run or audit id, noting under key what is ours.
func writeFolder(tx *memory.Tx, key, dir, id string, files map[string]string) (left []string, err error) {
	folder, _, err := outFolders.Get(tx, key)
	if err != nil {
		return nil, err
	}
	folder.RunID = id
	folder.Owned, left, err = outdir.Write(dir, files, folder.Owned)
	return left, errors.Join(err, outFolders.Put(tx, key, folder))
}
