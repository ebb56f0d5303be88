local harness = require('harness')

--- Creates a repository of the working tree's plugin, so that uncommitted changes are tested too.
local function create_repository()
  local directory = harness.create_temp_directory() .. '/maplint'
  vim.fn.mkdir(directory .. '/editors', 'p')
  harness.run_command({ 'cp', '-R', harness.REPOSITORY_ROOT .. '/plugin', directory })
  harness.run_command({ 'cp', '-R', harness.REPOSITORY_ROOT .. '/editors/nvim', directory .. '/editors' })
  harness.run_command({ 'git', 'init' }, { cwd = directory })
  harness.run_command({ 'git', 'add', '.' }, { cwd = directory })
  harness.run_command(
    { 'git', '-c', 'user.name=test', '-c', 'user.email=', 'commit', '--no-gpg-sign', '-m', 'Test' },
    { cwd = directory }
  )
  return directory
end

harness.run_test('one vim.pack line is the whole setup', function()
  local init = harness.create_temp_directory() .. '/init.lua'
  vim.fn.writefile({ ("vim.pack.add({ 'file://%s' }, { confirm = false })"):format(create_repository()) }, init)
  local script = [[lua
    local has_diagnostics = vim.wait(60000, function() return #vim.diagnostic.get(0) > 0 end)
    local state = { vim.bo.filetype, vim.b.current_syntax, has_diagnostics, vim.fn.exists(':MaplintPreview') }
    io.stdout:write(vim.json.encode({ state, (pcall(vim.cmd.help, 'maplint-config')) }))
  ]]
  local output = harness.run_command({
    vim.v.progpath,
    '--headless',
    '-n',
    '-u',
    init,
    harness.copy_fixture('latin1.map'),
    '-c',
    script,
    '-c',
    'qall!',
  })
  harness.assert_equal(vim.json.decode(output), { { 'xpilot', 'xpilot', true, 2 }, true })
end)

harness.exit_with_status()
