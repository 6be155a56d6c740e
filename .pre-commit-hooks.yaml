- id: agent-contracts
  name: Agent Contracts
  description: Checks NeuroBook profiles, DevCodex profiles and CSF inboxes.
  entry: agent-contracts check
  language: node
  # A change to one file, or its deletion, can break another, so the whole workspace is checked.
  pass_filenames: false
  always_run: true
  # At any other stage, such as a merge or a push, the staged changes are not one role's work.
  stages: [pre-commit]
  minimum_pre_commit_version: 3.2.0
