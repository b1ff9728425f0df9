import os
import subprocess
from contextlib import contextmanager, nullcontext

import pytest

from forklore.deploy.guard import Guard
from forklore.deploy.push import deploy
from forklore.deploy.remote import find_target
from forklore.problems import Refusal
from forklore.site.addresses import MARKER


def git(folder, *arguments):
    done = subprocess.run(["git", *map(str, arguments)], cwd=folder, capture_output=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.decode(errors="replace").strip()


def commit(folder):
    git(folder, "add", "-A")
    git(folder, "commit", "--allow-empty", "-m", "A private subject")


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def clone(remote, name="clone"):
    git(remote.parent, "clone", "--no-local", "--single-branch", "-b", "gh-pages", remote, name)
    return remote.parent / name


def every_object(repository):
    return git(repository, "cat-file", "--batch-all-objects", "--batch")


def deployed(remote):
    names = git(remote, "ls-tree", "-rz", "--name-only", "gh-pages").strip("\0").split("\0")
    show = ["git", "-C", remote, "cat-file", "blob"]
    return {name: subprocess.check_output([*show, f"gh-pages:{name}"]) for name in names}


@pytest.fixture
def remote(tmp_path, monkeypatch):
    config = tmp_path / "gitconfig"
    config.write_text("[user]\nname = Hanako\nemail = hanako@example.org\n")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(config))
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv("GIT_ALLOW_PROTOCOL", "file")  # no test can reach a network
    git(tmp_path, "init", "--bare", "site.git")
    return tmp_path / "site.git"


@pytest.fixture
def repository(journal, remote):
    """A journal in git, whose origin is `remote`."""
    journal.write(".gitignore", "/out/\n")
    git(journal.root, "init", "-b", "main")
    git(journal.root, "remote", "add", "origin", remote)
    commit(journal.root)
    return journal


@pytest.fixture
def site(tmp_path):
    """A finished public folder, for tests that need no build."""
    folder = tmp_path / "public"
    folder.mkdir()
    (tmp_path / "redaction").mkdir()
    (folder / MARKER).write_bytes(b"public\n")
    (folder / "index.html").write_bytes(b"one\r\ntwo\n")
    return folder


def push(site, remote, lock=None):
    target = find_target(site.parent, site.parent, str(remote), "gh-pages")
    return deploy(site, target, lock or nullcontext(), Guard(site.parent, target))


def succeeded(result):
    assert result.exit_code == 0, result.output
    return result.output


def test_from_an_agents_commit_to_a_withdrawal_that_leaves_no_trace(repository, remote):
    journal = repository
    journal.write("site/site.yaml", "approval: required\n")
    journal.note("notes/tides", "Barnacles keep time.")
    journal.note("notes/moths", "Lanterns mislead them.")
    journal.note("notes/stays", "Granite endures.")
    journal.note("notes/secret", "Marmalade grievance.", visibility="private")
    commit(journal.root)
    succeeded(journal.run("deploy"))
    assert "Barnacles" not in every_object(remote)

    succeeded(journal.run("approve", "notes/tides", "notes/moths", "notes/stays"))
    commit(journal.root)
    assert "added    /notes/tides/" in succeeded(journal.run("deploy"))
    assert b"Barnacles" in deployed(remote)["notes/tides/index.html"]

    journal.note("notes/tides", "Barnacles keep unreviewed time.")
    commit(journal.root)
    assert "removed  /notes/tides/" in succeeded(journal.run("deploy"))
    assert "Lanterns" in every_object(clone(remote, "before"))

    succeeded(journal.run("withdraw", "notes/moths"))
    output = succeeded(journal.run("deploy"))
    assert "removed  /notes/moths/" in output
    assert "changed  /\n" in output
    fresh = clone(remote)
    assert git(fresh, "rev-list", "--all", "--count") == "1"
    assert deployed(fresh) == journal.files()
    readable = every_object(fresh) + journal.everything()  # the second unpacks the search index
    assert "Granite" in readable
    for gone in ("Lanterns", "Barnacles", "moths", "Marmalade"):
        assert gone not in readable
    for never in ("Marmalade", "unreviewed", "private subject", "Hanako", "hanako"):
        assert never not in every_object(remote)


def test_the_journals_repository_is_untouched_even_from_inside_a_hook(
    repository, remote, monkeypatch
):
    repository.note("staged")
    git(repository.root, "add", "-A")
    before = contents(repository.root / ".git"), contents(repository.root / "content")
    with monkeypatch.context() as hook:
        hook.setenv("GIT_DIR", str(repository.root / ".git"))
        hook.setenv("GIT_INDEX_FILE", str(repository.root / ".git/index"))
        succeeded(repository.run("deploy"))
    assert (contents(repository.root / ".git"), contents(repository.root / "content")) == before
    assert git(remote, "for-each-ref", "--format=%(refname)") == "refs/heads/gh-pages"


def test_a_dry_run_lists_pages_and_pushes_nothing(repository, remote):
    repository.note("日記")
    assert "added    /日記/" in succeeded(repository.run("deploy", "--dry-run"))
    assert every_object(remote) == ""


def test_errors_stop_a_deploy_unless_it_keeps_going(repository, remote):
    repository.note("good")
    repository.publish()
    repository.note("bad", visibility="pubic")
    result = repository.run("deploy")
    assert result.exit_code == 1
    assert "content/bad.md:2" in result.output
    assert every_object(remote) == ""
    succeeded(repository.run("deploy", "--keep-going"))
    assert deployed(remote).keys() & {"good/index.html", "bad/index.html"} == {"good/index.html"}


def test_a_failed_audit_stops_even_a_deploy_that_keeps_going(repository, remote):
    repository.write("redaction/rules.yaml", "terms: [Acme Robotics]\n")
    repository.write("site/static/humans.txt", "Acme Robotics\n")
    assert repository.run("deploy", "--keep-going").exit_code == 1
    assert every_object(remote) == ""


@pytest.mark.parametrize("spelling", ["{}", "file://{}", "../site.git"])
def test_a_url_or_a_path_needs_no_repository(journal, remote, spelling):
    succeeded(journal.run("deploy", "--remote", spelling.format(remote), "--branch", "www/site"))
    assert git(remote, "show", f"www/site:{MARKER}") == "public"


def test_a_named_remotes_relative_path_is_read_as_git_reads_it(repository, remote):
    git(repository.root, "remote", "add", "host", "../site.git")
    target = find_target(repository.root, repository.root / "site", "host", "gh-pages")
    assert target.url == str(remote.resolve())


def test_the_journals_own_access_settings_are_used(repository, remote, site):
    git(repository.root, "config", f"url.{remote.parent}/.insteadOf", "host:")
    target = find_target(repository.root, repository.root, "host:site.git", "gh-pages")
    assert deploy(site, target, nullcontext(), Guard(repository.root, target)).pushed


@pytest.mark.parametrize(
    "argument",
    [
        "--remote=--mirror",
        "--remote=--upload-pack=echo:",
        "--remote=nowhere",
        "--remote=",
        "--remote=.",
        "--branch=--all",
        "--branch=a:b",
        "--branch=*",
        "--branch=/a",
        "--branch=",
    ],
)
def test_a_bad_remote_or_branch_is_refused_before_building(repository, argument):
    result = repository.run("deploy", argument)
    assert result.exit_code == 1
    assert "[deploy]" in result.output
    assert not (repository.root / "out").exists()


def test_a_failure_does_not_print_the_token_in_a_url(journal, remote):
    url = "https://me:hunter2@example.invalid/site.git"
    result = journal.run("deploy", "--remote", url)
    assert result.exit_code == 1
    assert "Check the remote's address" in result.output
    assert "hunter2" not in result.output + str(find_target(journal.root, journal.root, url, "b"))


def test_the_owners_git_settings_change_no_byte_and_run_no_hook(site, remote, tmp_path):
    (tmp_path / "ignore").write_text("*\n")
    (tmp_path / "attributes").write_text("* text eol=lf\n")
    (tmp_path / "hooks").mkdir()
    (tmp_path / "hooks/pre-push").write_text("#!/bin/sh\nexit 1\n")
    (tmp_path / "hooks/pre-push").chmod(0o755)
    for key, value in {
        "core.excludesFile": tmp_path / "ignore",
        "core.attributesFile": tmp_path / "attributes",
        "core.hooksPath": tmp_path / "hooks",
        "core.autocrlf": "true",
        "commit.gpgSign": "true",
        "push.gpgSign": "true",
        "push.pushOption": "private",
    }.items():
        git(tmp_path, "config", "--global", key, value)
    (site / ".gitignore").write_text("*\n")
    (site / '"日記" a\\b\n.bin').write_bytes(bytes(range(256)))
    push(site, remote)
    assert deployed(remote) == contents(site)


def test_the_commit_names_no_person_or_time_zone(site, remote, monkeypatch):
    monkeypatch.setenv("GIT_AUTHOR_NAME", "Hanako")
    monkeypatch.setenv("TZ", "JST-9")
    push(site, remote)
    text = git(remote, "cat-file", "commit", "gh-pages")
    assert "hanako" not in text.lower()
    assert text.count(" +0000\n") == 2


def test_an_unchanged_site_is_not_pushed_again(site, remote):
    assert push(site, remote).pushed
    assert not push(site, remote).pushed


@pytest.mark.parametrize("marker", [b"review\n", b"", None])
def test_only_a_folder_marked_public_is_pushed(site, remote, marker):
    (site / MARKER).unlink()
    if marker is not None:
        (site / MARKER).write_bytes(marker)
    with pytest.raises(Refusal, match="not a public site"):
        push(site, remote)
    assert every_object(remote) == ""


def test_a_link_out_of_the_site_is_refused(site, remote):
    os.symlink(remote.parent / "gitconfig", site / "linked.txt")
    with pytest.raises(Refusal, match="is a link"):
        push(site, remote)


def test_the_sources_branch_is_not_overwritten(repository, remote):
    git(repository.root, "push", "origin", "main")
    result = repository.run("deploy", "--branch", "main")
    assert result.exit_code == 1
    assert "Forklore did not make" in result.output
    assert git(remote, "rev-parse", "main") == git(repository.root, "rev-parse", "main")


def add_by_hand(remote, *flags):
    work = clone(remote)
    (work / "CNAME").write_text("example.org\n")
    git(work, "add", "CNAME")
    git(work, "commit", "-m", "Add a domain", *flags)
    git(work, "push", "--force")


@pytest.mark.parametrize("flags", [(), ("--amend",)])
def test_work_added_to_a_deployed_branch_is_not_overwritten(site, remote, flags):
    push(site, remote)
    add_by_hand(remote, *flags)
    with pytest.raises(Refusal, match="Forklore did not make"):
        push(site, remote)
    assert "CNAME" in deployed(remote)


@pytest.mark.parametrize("existed", [True, False])
def test_a_branch_that_moves_during_the_deploy_is_not_overwritten(site, remote, existed):
    @contextmanager
    def meanwhile():
        push(site, remote)
        add_by_hand(remote)
        (site / "index.html").write_text("newer")
        yield

    if existed:
        push(site, remote)
    with pytest.raises(Refusal, match="stale info"):
        push(site, remote, meanwhile())
    assert "CNAME" in deployed(remote)
