package disk

import (
	"slices"
	"strings"

	"github.com/moby/sys/mountinfo"
)

var networkKinds = []string{
	"nfs", "nfs4", "cifs", "smb3", "smbfs", "afpfs", "webdav", "davfs", "afs", "ceph", "ceph-fuse", "glusterfs", "lustre",
	"gpfs", "beegfs", "gfs2", "ocfs2", "sshfs", "rclone", "s3fs", "gcsfuse", "blobfuse", "blobfuse2", "juicefs", "gvfsd-fuse",
}

// NetworkKind names the network file system that a resolved path is on, such as nfs4. It is "" for a local one.
func NetworkKind(path string) (string, error) {
	mounts, err := mountinfo.GetMounts(nil)
	return networkKind(path, mounts), err
}

func networkKind(path string, mounts []*mountinfo.Info) string {
	var nearest mountinfo.Info
	for _, mount := range mounts {
		holds := strings.HasPrefix(path+separator, strings.TrimSuffix(mount.Mountpoint, separator)+separator)
		if holds && len(mount.Mountpoint) >= len(nearest.Mountpoint) { // of two in one place, the later covers the earlier
			nearest = *mount
		}
	}
	if kind := strings.TrimPrefix(nearest.FSType, "fuse."); slices.Contains(networkKinds, kind) {
		return kind
	}
	return ""
}
