// Command surface lists what programs can rely on in a commit: exported Go names, commands, flags, routes and JSON fields.
// Its test holds the working tree to released.txt, which `make surface RELEASE=COMMIT` writes.
package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

func main() {
	if len(os.Args) != 3 {
		fmt.Fprintln(os.Stderr, "usage, in the repository's top folder: surface COMMIT FILE")
		os.Exit(2)
	}
	if err := writeList(os.Args[1], os.Args[2]); err != nil {
		fmt.Fprintln(os.Stderr, "surface:", err)
		os.Exit(1)
	}
}

func writeList(commit, path string) error {
	hash, err := output(".", "git", "rev-parse", "--verify", commit+"^{commit}")
	if err != nil {
		return err
	}
	hash = strings.TrimSpace(hash)
	source, err := os.MkdirTemp("", "surface")
	if err != nil {
		return err
	}
	defer os.RemoveAll(source)
	archive := filepath.Join(source, "commit.tar")
	if _, err := output(".", "git", "archive", "--output", archive, hash); err != nil {
		return err
	}
	if _, err := output(source, "tar", "-xf", archive); err != nil {
		return err
	}
	found, err := survey(source, nil)
	if err != nil {
		return err
	}
	heading := fmt.Sprintf("# Written by make surface RELEASE=%s. Do not edit.\n", hash)
	return os.WriteFile(path, []byte(heading+found.String()), 0o644)
}

// survey lists the surface of the source in a folder. To compare it with a release, pass that release's list: see addGo.
func survey(source string, released surface) (surface, error) {
	scratch, err := os.MkdirTemp("", "surface")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	// The commands and routes are read from the built program, so that this works whatever a commit calls its insides.
	assay := program{path: filepath.Join(scratch, "assay"), folder: scratch}
	_, err = output(source, "go", "build", "-buildvcs=false", "-ldflags=-s", "-o", assay.path, "./server/cmd/assay")
	if err != nil {
		return nil, err
	}
	found := surface{}
	if err := found.addGo(source, released); err != nil {
		return nil, err
	}
	if err := found.addCommand(assay, nil); err != nil {
		return nil, err
	}
	if err := found.addRoutes(assay); err != nil {
		return nil, err
	}
	return found, found.addOutputs(assay)
}

func output(folder string, words ...string) (string, error) {
	var complaint strings.Builder
	command := exec.Command(words[0], words[1:]...)
	command.Dir = folder
	command.Stderr = &complaint
	printed, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s", command, err, &complaint)
	}
	return string(printed), nil
}
