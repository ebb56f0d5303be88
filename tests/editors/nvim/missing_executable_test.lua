local harness = require('harness')

vim.env.PATH = harness.create_temp_directory()

harness.run_test('one message gives the installation instructions, however many maps are opened', function()
  harness.open_fixture('linker.map')
  harness.assert_equal(harness.notifications, {})
  harness.open_fixture('utf8.xp')
  harness.open_fixture('utf8.level')
  local is_queue_empty = false
  vim.schedule(function()
    is_queue_empty = true
  end)
  harness.wait_until('scheduled work', function()
    return is_queue_empty
  end)
  harness.assert_equal(vim.list_slice(harness.notifications, 2), {})
  harness.assert_contains(
    harness.notifications[1],
    ("cargo install --locked --path '%s'"):format(harness.REPOSITORY_ROOT)
  )
end)

harness.run_test('checkhealth gives the installation instructions', function()
  local report = harness.run_health_check()
  harness.assert_contains(report, '`maplint` was not found')
  harness.assert_contains(report, 'cargo install')
end)

harness.run_test(':MaplintPreview points to checkhealth', function()
  harness.open_fixture('utf8.xp')
  vim.cmd.MaplintPreview()
  harness.assert_contains(harness.notifications[#harness.notifications], ':checkhealth maplint')
end)

harness.exit_with_status()
