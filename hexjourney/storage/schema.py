"""The tables of a campaign file."""

from hexjourney.core.records import FORMAT_VERSION

APPLICATION_ID = int.from_bytes(b"HEXJ")
SCHEMA = f"""
PRAGMA auto_vacuum = FULL;
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT_VERSION};
CREATE TABLE campaign (id TEXT NOT NULL);
CREATE TABLE records (kind TEXT NOT NULL, id TEXT NOT NULL, tag TEXT NOT NULL, words TEXT, body BLOB NOT NULL,
                      PRIMARY KEY (kind, id));
CREATE INDEX records_by_tag ON records (kind, tag, id);
CREATE TABLE steps (number INTEGER PRIMARY KEY, parent INTEGER NOT NULL, action TEXT NOT NULL, label TEXT NOT NULL,
                    scenes TEXT NOT NULL, asking INTEGER NOT NULL, made REAL NOT NULL,
                    undone INTEGER NOT NULL, size INTEGER NOT NULL);
CREATE INDEX steps_by_undone ON steps (undone, number);
CREATE INDEX steps_by_parent ON steps (parent);
CREATE TABLE changes (step INTEGER NOT NULL, kind TEXT NOT NULL, id TEXT NOT NULL,
                      absent INTEGER NOT NULL, other_tag TEXT, other BLOB);
CREATE INDEX changes_by_step ON changes (step);
CREATE TABLE pictures (digest TEXT PRIMARY KEY, unused_since INTEGER, size INTEGER);
CREATE TABLE picture_bytes (digest TEXT PRIMARY KEY, content BLOB NOT NULL);
CREATE TABLE sittings (number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, changes INTEGER NOT NULL,
                       played REAL NOT NULL);
CREATE TABLE bookmarks (name TEXT PRIMARY KEY, value TEXT NOT NULL);
"""
# What a working copy and a backup hold. The bytes of their pictures are in the picture folder.
COPIED_TABLES = "campaign", "records", "steps", "changes", "pictures", "sittings", "bookmarks"
