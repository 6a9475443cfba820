//! The memory that Linux's control groups allow this process, as under Slurm, systemd or a
//! container.

use std::path::{Component, Path, PathBuf};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Version {
    V1,
    V2,
}

impl Version {
    /// Past `memory.high` a process is not killed, but it is throttled almost to a standstill.
    fn limit_files(self) -> &'static [&'static str] {
        match self {
            Version::V1 => &["memory.limit_in_bytes"],
            Version::V2 => &["memory.max", "memory.high"],
        }
    }
}

fn has_memory(controllers: &str) -> bool {
    controllers
        .split(',')
        .any(|controller| controller == "memory")
}

/// The group of this process in one hierarchy.
struct Membership<'a> {
    version: Version,
    group: &'a Path,
}

impl Membership<'_> {
    /// Reads a line of `/proc/self/cgroup`, like `4:memory:/slurm/job_7` or `0::/user.slice`.
    fn read(line: &str) -> Option<Membership<'_>> {
        let (_hierarchy, rest) = line.split_once(':')?;
        let (controllers, group) = rest.split_once(':')?;
        let version = match controllers {
            "" => Version::V2,
            _ if has_memory(controllers) => Version::V1,
            _ => return None,
        };
        Some(Membership {
            version,
            group: Path::new(group),
        })
    }
}

/// A hierarchy that controls memory, or in a container a part of one, and where it is seen.
struct Mount {
    version: Version,
    top_group: PathBuf,
    folder: PathBuf,
}

impl Mount {
    /// Reads a line of `/proc/self/mountinfo`, whose fields proc(5) describes.
    fn read(line: &str) -> Option<Mount> {
        let (mount, file_system) = line.split_once(" - ")?;
        let version = match Vec::from_iter(file_system.split(' '))[..] {
            ["cgroup2", ..] => Version::V2,
            ["cgroup", _, options] if has_memory(options) => Version::V1,
            _ => return None,
        };
        let mut paths = mount.split(' ').skip(3).map(unescaped);
        Some(Mount {
            version,
            top_group: paths.next()?,
            folder: paths.next()?,
        })
    }

    /// The limits of a group, and of each of its ancestors that this mount shows.
    fn limits(&self, root: &Path, group: &Path) -> Vec<u64> {
        // A group outside the top one, or outside the namespace, is not under its limits.
        let is_inside = |path: &&Path| !path.components().any(|part| part == Component::ParentDir);
        let Some(below_top) = group.strip_prefix(&self.top_group).ok().filter(is_inside) else {
            return Vec::new();
        };
        let folder = root.join(self.folder.strip_prefix("/").unwrap_or(&self.folder));
        let mut limits = Vec::new();
        for ancestor in below_top.ancestors() {
            for name in self.version.limit_files() {
                // No limit is written as `max`, or as a huge number.
                if let Ok(limit) = read(&folder.join(ancestor).join(name)).trim().parse() {
                    limits.push(limit);
                }
            }
        }
        limits
    }
}

/// A path from `mountinfo`, where white space and backslashes are written in octal.
fn unescaped(field: &str) -> PathBuf {
    field
        .replace("\\040", " ")
        .replace("\\011", "\t")
        .replace("\\012", "\n")
        .replace("\\134", "\\")
        .into()
}

/// The text of a file, which is empty if there is none. A mount's name need not be UTF-8.
fn read(file: &Path) -> String {
    String::from_utf8_lossy(&std::fs::read(file).unwrap_or_default()).into_owned()
}

/// The least limit on the groups of this process and on their ancestors. `root` is `/`, except in
/// tests.
pub(crate) fn memory_limit(root: &Path) -> Option<u64> {
    let memberships = read(&root.join("proc/self/cgroup"));
    let mounts = read(&root.join("proc/self/mountinfo"));
    let mut limits = Vec::new();
    for mount in mounts.lines().filter_map(Mount::read) {
        for membership in memberships.lines().filter_map(Membership::read) {
            if membership.version == mount.version {
                limits.extend(mount.limits(root, membership.group));
            }
        }
    }
    limits.into_iter().min()
}

#[cfg(test)]
mod tests {
    use super::memory_limit;

    const UNIFIED: &str =
        "30 24 0:26 / /sys/fs/cgroup rw,nosuid shared:4 - cgroup2 cgroup2 rw,nsdelegate";
    const HYBRID: &str = "37 36 0:33 / /sys/fs/cgroup/cpu rw - cgroup cgroup rw,cpu\n\
                          40 36 0:36 / /sys/fs/cgroup/memory rw - cgroup cgroup rw,memory\n\
                          46 36 0:42 / /sys/fs/cgroup/unified rw - cgroup2 cgroup2 rw";

    /// The limit on a system with these files under `/sys/fs/cgroup`.
    fn limit(memberships: &str, mounts: &str, files: &[(&str, &str)]) -> Option<u64> {
        let root = tempfile::tempdir().unwrap();
        let write = |name: &str, text: &str| {
            let file = root.path().join(name);
            std::fs::create_dir_all(file.parent().unwrap()).unwrap();
            std::fs::write(file, format!("{text}\n")).unwrap();
        };
        write("proc/self/cgroup", memberships);
        write("proc/self/mountinfo", mounts);
        for (name, text) in files {
            write(&format!("sys/fs/cgroup/{name}"), text);
        }
        memory_limit(root.path())
    }

    #[test]
    fn the_least_limit_among_the_ancestors_counts() {
        let files = [
            ("slurm/memory.max", "9000"),
            ("slurm/job/memory.max", "5000"),
            ("slurm/job/step/memory.max", "max"),
            ("slurm/other/memory.max", "10"),
            ("slurm/throttled/memory.high", "700"),
        ];
        assert_eq!(limit("0::/slurm/job/step", UNIFIED, &files), Some(5000));
        assert_eq!(limit("0::/slurm/throttled", UNIFIED, &files), Some(700));
        assert_eq!(limit("0::/", UNIFIED, &files), None);
    }

    #[test]
    fn version_1_is_read_from_the_hierarchy_that_controls_memory() {
        let files = [
            ("memory/memory.limit_in_bytes", "9223372036854771712"),
            ("memory/job:7/memory.limit_in_bytes", "4096"),
            (
                "memory/job:7/task/memory.limit_in_bytes",
                "9223372036854771712",
            ),
            ("memory/other/memory.limit_in_bytes", "10"),
        ];
        assert_eq!(
            limit(
                "4:memory:/job:7/task\n1:cpu:/other\n0::/other",
                HYBRID,
                &files
            ),
            Some(4096)
        );
    }

    #[test]
    fn a_container_sees_its_own_group_at_the_top() {
        let mount =
            "40 36 0:36 /docker/a\\040b /sys/fs/cgroup/memory ro - cgroup cgroup rw,cpu,memory";
        let files = [("memory/memory.limit_in_bytes", "2048")];
        assert_eq!(limit("4:cpu,memory:/docker/a b", mount, &files), Some(2048));
        assert_eq!(limit("4:cpu,memory:/elsewhere", mount, &files), None);
        assert_eq!(
            limit("0::/", UNIFIED, &[("memory.max", "1024")]),
            Some(1024)
        );
        assert_eq!(
            limit("0::/../elsewhere", UNIFIED, &[("memory.max", "1024")]),
            None
        );
    }

    #[test]
    fn a_system_without_control_groups_has_no_limit() {
        assert_eq!(memory_limit(tempfile::tempdir().unwrap().path()), None);
    }
}
