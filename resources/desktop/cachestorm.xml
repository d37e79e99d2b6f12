<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-cachestorm">
    <comment>CacheStorm recording</comment>
    <comment xml:lang="zh_CN">CacheStorm 录像</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="cachestorm"/>
    <glob pattern="*.storm"/>
  </mime-type>
</mime-info>
