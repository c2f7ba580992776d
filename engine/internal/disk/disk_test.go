package disk

import (
	"errors"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/moby/sys/mountinfo"
)

func TestTheNearestMountSaysWhetherAPathIsOnANetwork(t *testing.T) {
	mounts := []*mountinfo.Info{
		{Mountpoint: "/", FSType: "ext4"},
		{Mountpoint: "/home/ann/disk", FSType: "xfs"},
		{Mountpoint: "/home", FSType: "autofs"},
		{Mountpoint: "/home", FSType: "nfs4"},
		{Mountpoint: "/mnt/far", FSType: "fuse.sshfs"},
		{Mountpoint: "/mnt/near", FSType: "fuse.fuse-overlayfs"},
	}
	for path, want := range map[string]string{
		"/home": "nfs4", "/home/ann/.assay": "nfs4", "/mnt/far/w": "sshfs",
		"/homes/w": "", "/home/ann/disk/w": "", "/mnt/near/w": "", "/": "",
	} {
		if got := networkKind(path, mounts); got != want {
			t.Errorf("%s is on %q, want %q", path, got, want)
		}
	}
}

func TestAPathIsResolvedAsAWriteWouldFollowIt(t *testing.T) {
	dir, err := filepath.EvalSymlinks(t.TempDir())
	t.Chdir(dir)
	err = errors.Join(err, os.MkdirAll("a/b", 0o700),
		os.Symlink("a/b", "deep"), os.Symlink("deep/../absent", "dangling"), os.Symlink("loop", "loop"))
	if err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]string{
		"./new/x": "new/x", "deep/../x": "a/x", "deep/": "a/b", "dangling": "a/absent", "new/../x": "x", "loop": "loop",
	} {
		if got, err := Resolve(path); err != nil || got != filepath.Join(dir, want) {
			t.Errorf("%s leads to %s, %v; want %s", path, got, err, want)
		}
	}
}

func TestALockHasOneHolderAndLeavesNoFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "lock")
	var holders atomic.Int32
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			for range 2000 {
				lock, err := TryLock(path)
				if lock != nil {
					if holders.Add(1) > 1 || !Same(path, path) {
						t.Error("two hold the lock")
					}
					holders.Add(-1)
					err = lock.Close()
				}
				if err != nil {
					t.Error(err)
				}
			}
		})
	}
	group.Wait()
	if _, err := os.Stat(path); !os.IsNotExist(err) {
		t.Errorf("its file is still there: %v", err)
	}
}
